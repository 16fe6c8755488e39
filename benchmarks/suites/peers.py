"""From a table in a DuckDB file to a stored result. Rules have one consequent. Floors are set against pyfim.

A peer that falls well behind the fastest before it is stopped (>). arules takes part where R is found.
"""

import shutil

from benchmarks.cases import LINES, ONE, PUBLIC, RSCRIPT, Case, Job, Line, Mean, at, sqlmine

PEERS = ["pyfim", "fastapriori", "rusket", *["arules"] * bool(shutil.which(RSCRIPT))]

_DENSE = [("chess", 1500), ("mushroom", 300)]
_REAL = [("journey_x10", 300, 0.3), ("retail_x15", 300, 0.5), ("online_retail_x25", 2000, 0.5)]
_ADULT = {"table": "adult", "min_count": 2443, "min_confidence": 0.6}
_BINNED = _ADULT | ONE | {"attributes": "*"}
_TREE = at(500, 0.5, max_len=3, taxonomy="products", levels=["item", "product_type", "product_category", "department"])


def _case(name, data, ours, task, theirs, peers, mean, floor=None, **case):
    """pyfim runs first and to its end, since the floors are set against it."""
    rivals = [Job("pyfim", f"pyfim.{task}", theirs, cap=120)]
    rivals += [Job(peer, f"{peer}.{task}", theirs, cap=120, behind=1.2) for peer in peers if peer != "pyfim"]
    line = Line(sqlmine("sqlmine", ours, cap=120), rivals, same=True, first=True, faster=floor)
    return Case(f"{mean.name}, {name}", data, [line], mean=mean, **case)


def _itemsets(data, count, mean, peers=(), **only):
    options = LINES | {"min_count": count, **only}
    return _case(f"{data} {count}", data, options | {"command": "itemsets"}, "itemsets", options, peers, mean)


def _rules(name, data, options, mean, floor=None, **case):
    return _case(name, data, options | ONE, "rules", options, PEERS, mean, floor, **case)


CASES = [
    *(_itemsets(*setting, Mean("all itemsets", 0.8), ["fastapriori", "rusket"]) for setting in _DENSE),
    *(
        _itemsets(*setting, mean, only=mean.name)
        for mean in (Mean("closed", 0.3), Mean("maximal"))
        for setting in [*_DENSE, ("retail", 9)]
    ),
    *(_rules(name, *setting, Mean("public", 0.7)) for name, setting in PUBLIC.items()),
    *(_rules(f"{data} {count}", data, at(count, share), Mean("real shape", 1.3), 0.9) for data, count, share in _REAL),
    _rules("10M lines", "sales_10m", at(500, 0.5), Mean("synthetic"), 1.6),
    _rules("50M lines", "sales_50m", at(2500, 0.5), Mean("synthetic"), 2.3, runs=1),
    _case("adult 5%", "adult", _BINNED, "binned", _ADULT, [], Mean("pandas"), 0.39, stored=_BINNED | {"max_len": 2}),
    _case("journey's taxonomy 500", "journey", _TREE | ONE, "expanded", _TREE, [], Mean("pandas"), 1.02),
]
