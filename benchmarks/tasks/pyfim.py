"""pyfim, in C. Its rules have one consequent."""

import fim
import numpy as np

from benchmarks.tasks.feeding import SLACK, as_lists, read_baskets, singletons, store_rules, timed


def rules(database, clock, min_count, min_confidence, algorithm="eclat", **lines):
    with timed(database, clock) as connection:
        baskets, names = read_baskets(connection, **lines)
        _mine(connection, baskets.to_pylist(), names, min_count, min_confidence, algorithm)


def _mine(connection, baskets, names, count, confidence, algorithm, where="true", **limits):
    thresholds = {"supp": -count, "conf": 100 * (confidence - SLACK), "zmin": 2, **limits}
    found = getattr(fim, algorithm)(baskets, target="r", report="abh", mode="o", **thresholds)
    heads, bodies, *counts = ([rule[place] for rule in found] for place in range(5))
    counts = [np.array(each, float) for each in counts]
    store_rules(connection, names, len(baskets), as_lists(bodies), singletons(heads), counts, where)
