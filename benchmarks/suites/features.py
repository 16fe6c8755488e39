"""The variants, the narrowing options and the use of stored rules, on DuckDB."""

from benchmarks.cases import CAPPED, LINES, ONE, PUBLIC, Case, Line, at, sqlmine

_STORES = at(10, 0.3, by="store_id", max_len=4)  # one store has over 50 million longer rules
_TOP = LINES | {"min_confidence": 0.5, "top": 1000, "sort_by": "count"}
_MILLION = at(500, 0.5) | ONE
_FILTERS = {"--non-redundant": {"non_redundant": True}, "--significance": {"significance": 0.05}}


def _pair(name, data, ours, other, *, runs=None, stored=None, **targets):
    return Case(name, data, [Line(ours, [other], **targets)], runs, stored)


def _sampling(count, sample, slower):
    options = LINES | {"command": "itemsets", "min_count": count}
    ours, whole = sqlmine(f"--sample {sample}", options | {"sample": sample}), sqlmine("all baskets", options)
    return _pair(f"sampling, 50M rows {count}", "sales_50m", ours, whole, runs=1, share=True, slower=slower)


def _costs(name, data, base, extras, slower, **case):
    plain = sqlmine("plain rules", base)
    lines = [Line(sqlmine(label, options), [plain], slower=slower) for label, options in extras.items()]
    return Case(name, data, lines, **case)


def _filters(name, extras, slower):
    data, base = PUBLIC[name]
    return _costs(f"filters, {name}", data, base, {label: base | each for label, each in extras.items()}, slower)


CASES = [
    _sampling(2500, 0.05, slower=1),
    _sampling(25_000, 0.02, slower=0.5),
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
