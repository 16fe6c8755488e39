"""rusket, in Rust, fed a sparse matrix."""

import pyarrow as pa
from rusket import association_rules, mine

from benchmarks.tasks import feeding
from benchmarks.tasks.feeding import SLACK, SUPPORTS, as_matrix, read_baskets, timed


def itemsets(database, clock, min_count, **lines):
    with timed(database, clock) as connection:
        feeding.store_itemsets(connection, *_as_arrays(*_mine(connection, min_count, lines)))


def rules(database, clock, min_count, min_confidence, **lines):
    """Those with one consequent, which it cannot be asked for."""
    with timed(database, clock) as connection:
        feeding.derive_rules(connection, *_as_arrays(*_mine(connection, min_count, lines)), min_confidence)


def any_rules(database, clock, min_count, min_confidence, **lines):
    with timed(database, clock) as connection:
        names, total, frame = _mine(connection, min_count, lines)
        found = association_rules(frame, total, min_threshold=min_confidence - SLACK, return_metrics=SUPPORTS)
        feeding.store_frame(connection, names, total, found)


def _mine(connection, min_count, lines):
    baskets, names = read_baskets(connection, **lines)
    total = len(baskets)
    return names, total, mine(as_matrix(baskets), (min_count - 0.5) / total, use_colnames=False, method="fpgrowth")


def _as_arrays(names, total, frame):
    return names, total, pa.array(frame["itemsets"]), (frame["support"].to_numpy() * total).round().astype(int)
