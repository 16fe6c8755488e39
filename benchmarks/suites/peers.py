"""From a table in a DuckDB file to a stored table of rules. pyfim and arules make rules of one consequent only."""

from benchmarks.cases import LINES, ONE, PUBLIC, Case, Job, Line, at, sqlmine


def _public(name, data, options):
    one, every = sqlmine("one consequent", options | ONE), sqlmine("any consequent", options)
    pyfim, arules, rusket, mlxtend = (
        Job(peer, f"{peer}.rules", options, cap=8, patience=11) for peer in ("pyfim", "arules", "rusket", "mlxtend")
    )
    lines = [
        Line(one, [pyfim, arules], same=True, faster=0.7),
        Line(every, [rusket], same=True, faster=1),
        Line(every, [mlxtend], same=True, faster=10),
    ]
    return Case(name, data, lines, mean=("public sets", 1.25))


def _large(name, data, count, faster, megabytes, runs, peers):
    options = at(count, 0.5)
    jobs = {peer: Job(peer, f"{peer}.rules", options, cap=120) for peer in peers}
    rusket = jobs.pop("rusket", None)
    targets = {"same": True, "faster": faster, "megabytes": megabytes}
    lines = [Line(sqlmine("one consequent", options | ONE), list(jobs.values()), **targets)]
    if rusket:
        lines.append(Line(sqlmine("any consequent", options), [rusket], **targets))
    return Case(name, data, lines, runs)


_ALL, _FASTEST = ["pyfim", "arules", "rusket"], ["pyfim"]
_LARGE = [
    # name, data, count, times faster, megabytes, runs, peers
    ("10M rows", "sales_10m", 500, 3, 1024, None, _ALL),
    ("10M rows, other seed and items", "sales_10m_other", 500, 3, 1024, None, _ALL),
    ("10M rows, shuffled", "sales_10m_shuffled", 500, 2.5, 1024, None, _FASTEST),
    ("50M rows", "sales_50m", 2500, 3, None, 1, _FASTEST),
    ("50M rows, shuffled", "sales_50m_shuffled", 2500, 2.5, None, 1, _FASTEST),
]
_FIVE = sqlmine("whole process", LINES | {"min_support": 0.3, "min_confidence": 0.7, "into": None}, task="process")

CASES = [
    Case("five baskets", "five_baskets", [Line(_FIVE, seconds=0.8)]),
    *(_public(name, *setting) for name, setting in PUBLIC.items()),
    *(_large(*setting) for setting in _LARGE),
]
