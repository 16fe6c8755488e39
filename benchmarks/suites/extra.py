"""Beside other miners, on what `peers` leaves out: rules with any consequent, other synthetic sets, and start-up."""

from benchmarks.cases import LINES, ONE, PUBLIC, Case, Job, Line, at, sqlmine


def _any_consequent(name, data, options):
    ours = sqlmine("any consequent", options)
    lines = [
        Line(ours, [Job(peer, f"{peer}.any_rules", options, cap=8, patience=11)], same=True, faster=faster)
        for peer, faster in [("rusket", 1), ("mlxtend", 10)]
    ]
    return Case(name, data, lines)


def _large(name, data, count, faster, megabytes, runs):
    options = at(count, 0.5)
    ours, pyfim = sqlmine("one consequent", options | ONE), Job("pyfim", "pyfim.rules", options, cap=120)
    return Case(name, data, [Line(ours, [pyfim], same=True, faster=faster, megabytes=megabytes)], runs)


_LARGE = [
    # name, data, count, times faster, megabytes, runs
    ("10M rows, other seed and items", "sales_10m_other", 500, 3, 1024, None),
    ("10M rows, shuffled", "sales_10m_shuffled", 500, 2.5, 1024, None),
    ("50M rows, shuffled", "sales_50m_shuffled", 2500, 2.5, None, 1),
]
_FIVE = sqlmine("whole process", LINES | {"min_support": 0.3, "min_confidence": 0.7, "into": None}, task="process")

CASES = [
    Case("five baskets", "five_baskets", [Line(_FIVE, seconds=0.8)]),
    *(_any_consequent(name, *setting) for name, setting in PUBLIC.items()),
    *(_large(*setting) for setting in _LARGE),
]
