"""Ways to explode, each under --memory-limit 2GB: the time to an answer or a refusal. Then Ctrl-C."""

from benchmarks.cases import CAPPED, LINES, Case, Line, at, sqlmine

_RECORDS = {"table": "sales", "attributes": "*", "merge": "overlapping", "min_support": "5%"}
_ITEMSETS = LINES | {"command": "itemsets", "min_count": 2}
_PROVED = 10
_WAYS = [
    # name, data, options, seconds allowed where a bound proves the excess
    ("twin baskets of 40", "twins", at(2, 0.5, where="item < 40"), _PROVED),
    ("twin baskets of 40, itemsets", "twins", _ITEMSETS | {"where": "item < 40"}, _PROVED),
    ("twin baskets of 50,000", "twins", at(2, 0.5), _PROVED),
    ("twin baskets of 50,000, pairs only", "twins", at(2, 0.5, max_len=2), _PROVED),
    ("too many rules, twin baskets of 17", "twins", at(2, 0.5, where="item < 17"), _PROVED),
    ("too many rules, chess 1600", "chess", at(1600, 0.5), None),
    ("support near zero, retail 1", "retail", at(1, 0.5), _PROVED),
    ("support near zero, retail 2", "retail", at(2, 0.5), None),
    ("support near zero, chess 2", "chess", at(2, 0.5), _PROVED),
    ("support near zero, 10M rows 2", "sales_10m", at(2, 0.5), None),
    ("one huge basket, alone", "twins", at(1, 0.5, where="tid = 0"), _PROVED),
    ("huge baskets among others, count 200", "huge baskets, large", at(200, 0.5), None),
    ("huge baskets among others, count 5", "huge baskets, large", at(5, 0.5), _PROVED),
    ("overlapping ranges, 100 columns", "wide attributes, large", _RECORDS, None),
    ("overlapping ranges, 1,000 bins", "adult", _RECORDS | {"table": "adult", "bins": "fnlwgt=quantile:1000"}, _PROVED),
    ("absent items, 2", "retail", at(89, 0.5, max_absent=2), None),
    ("absent items, 5", "retail", at(89, 0.5, max_absent=5), _PROVED),
]  # fmt: skip


def _case(name, data, options, seconds):
    job = sqlmine(options.get("command", "rules"), options | CAPPED, task="attempt", cap=120)
    return Case(name, data, [Line(job, seconds=seconds, megabytes=3072)], runs=1)


def _ctrl_c(name, data, options):
    job = sqlmine("slowest stop", options, task="interrupted", cap=600)
    return Case(f"Ctrl-C, {name}", data, [Line(job, seconds=1)], runs=1)


CASES = [
    *(_case(*way) for way in _WAYS),
    _ctrl_c("10M rows", "sales_10m", at(500, 0.5, every=0.25)),
    _ctrl_c("50M rows, shuffled", "sales_50m_shuffled", at(2500, 0.5, every=2.5)),
    _ctrl_c("ten million rules", "ten_million_rules", at(2, 0.01, every=1.5)),
]
