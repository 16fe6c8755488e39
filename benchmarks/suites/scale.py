"""Larger than memory: each run has --memory-limit 2GB, unless its name says otherwise."""

from benchmarks.cases import CAPPED, Case, Line, at, sqlmine


def _capped(label, options, **where):
    return sqlmine(label, options | CAPPED, cap=3600, **where)


_TENTH = _capped("20M rows", at(1000, 0.5), data="sales_20m")
_VARIANTS = {
    "--taxonomy": at(25_000, 0.5, taxonomy="products", levels="item,category,department", max_len=3),
    "--by": at(100, 0.5, by="store"),
}

_TIGHT = {"memory_limit": "1GB"}
_FIFTH = sqlmine("10M rows", at(500, 0.5) | _TIGHT, data="sales_10m")

CASES = [
    Case("under 1GB", "sales_50m", [Line(sqlmine("50M rows", at(2500, 0.5) | _TIGHT), [_FIFTH], slower=6)]),
    Case(
        "200M rows", "sales_200m", [Line(_capped("200M rows", at(10_000, 0.5)), [_TENTH], slower=12, megabytes=3072)], 1
    ),
    *(
        Case(f"50M rows, {label}", "sales_50m_shop", [Line(_capped(label, options), megabytes=3072)], runs=1)
        for label, options in _VARIANTS.items()
    ),
]
