"""The variants, the narrowing options and the use of stored rules, on DuckDB."""

from benchmarks.cases import CAPPED, LINES, ONE, PUBLIC, Case, Job, Line, at, sqlmine

_TREE = at(500, 0.5, max_len=3, taxonomy="products", levels=["item", "product_type", "product_category", "department"])
_ADULT = {"table": "adult", "min_count": 2443, "min_confidence": 0.6}
_BINNED = _ADULT | ONE | {"attributes": "*"}
_MUSHROOM = LINES | {"min_count": 300}
_ITEMSETS = {"command": "itemsets"}
_LARGE = LINES | _ITEMSETS | {"min_count": 2500}
_STORES = at(10, 0.3, by="store_id", max_len=4)  # one store has over 50 million longer rules
_TOP = LINES | {"min_confidence": 0.5, "top": 1000, "sort_by": "count"}
_MILLION = at(500, 0.5) | ONE
_FILTERS = {"--non-redundant": {"non_redundant": True}, "--significance": {"significance": 0.05}}


def _pair(name, data, ours, other, *, runs=None, stored=None, **targets):
    return Case(name, data, [Line(ours, [other], **targets)], runs, stored)


def _condensed():
    listing = sqlmine("all frequent", _MUSHROOM | _ITEMSETS, cap=60)
    for kind in ("closed", "maximal"):
        ours = sqlmine(kind, _MUSHROOM | _ITEMSETS | {"only": kind})
        yield Line(ours, [listing], faster=10)
        yield Line(ours, [Job("pyfim", "pyfim.itemsets", _MUSHROOM | {"only": kind})], same=True)


def _costs(name, data, base, extras, slower, **case):
    plain = sqlmine("plain rules", base)
    lines = [Line(sqlmine(label, options), [plain], slower=slower) for label, options in extras.items()]
    return Case(name, data, lines, **case)


def _filters(name, extras, slower):
    data, base = PUBLIC[name]
    return _costs(f"filters, {name}", data, base, {label: base | each for label, each in extras.items()}, slower)


CASES = [
    _pair(
        "taxonomy, journey 500", "journey", sqlmine("--taxonomy", _TREE | ONE),
        Job("pandas and pyfim", "pyfim.expanded", _TREE), same=True, faster=2,
    ),
    _pair(
        "attributes, adult 5%", "adult", sqlmine("--attributes", _BINNED),
        Job("pandas and pyfim", "pyfim.binned", _ADULT), stored=_BINNED | {"max_len": 2}, same=True, faster=2,
    ),
    Case("closed and maximal, mushroom 300", "mushroom", list(_condensed())),
    _pair(
        "sampling, 50M rows", "sales_50m", sqlmine("--sample 0.05", _LARGE | {"sample": 0.05}),
        sqlmine("all baskets", _LARGE), runs=1, share=True, slower=1,
    ),
    _pair(
        "containing, 10M rows", "sales_10m",
        sqlmine("one item, count 20", at(20, 0.5, support=0.001), task="containing"),
        sqlmine("all items, count 500", at(500, 0.5)), faster=3,
    ),
    _pair(
        "by store, journey 10", "journey", sqlmine("--by", _STORES),
        sqlmine("one run a store", _STORES, task="loop", cap=5, patience=6), same=True, faster=5,
    ),
    *(
        _pair(
            f"top, {name}", data, sqlmine("--top 1000", _TOP),
            sqlmine("told the threshold", _TOP, task="told"), stored=_TOP, same=True, slower=2,
        )
        for name, data in [("retail", "retail"), ("10M rows", "sales_10m")]
    ),
    _filters("journey 30", _FILTERS | {"--value": {"value": "sales_value"}}, 2),
    _filters("chess 2300", _FILTERS, 5),
    _costs(
        "stored rules under 2GB, 10M rows", "sales_10m", _MILLION,
        {command: LINES | CAPPED | {"command": command, "rules": "rules"} for command in ("recommend", "evaluate")},
        5, stored=_MILLION,
    ),
]  # fmt: skip
