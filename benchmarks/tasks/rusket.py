"""rusket, in Rust, fed a sparse matrix."""

import rusket

from benchmarks.tasks.feeding import SLACK, SUPPORTS, as_matrix, read_baskets, store_frame, timed


def rules(database, clock, min_count, min_confidence, **lines):
    mine, derive = rusket.mine, rusket.association_rules
    with timed(database, clock) as connection:
        baskets, names = read_baskets(connection, **lines)
        total = len(baskets)
        itemsets = mine(as_matrix(baskets), (min_count - 0.5) / total, use_colnames=False, method="fpgrowth")
        found = derive(itemsets, total, min_threshold=min_confidence - SLACK, return_metrics=SUPPORTS)
        store_frame(connection, names, total, found)
