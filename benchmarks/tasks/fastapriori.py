"""fastapriori, in Rust. Its core is called directly: its pandas wrapper gives only one length of rule a call."""

from itertools import count

import numpy as np
import pyarrow as pa
from fastapriori import _fastapriori_rs as core

from benchmarks.tasks.feeding import derive_rules, store_itemsets, timed

#: Where a basket holds more than this share of the items, its Eclat is the faster of its two methods.
_DENSE = 0.1


def rules(database, clock, min_count, min_confidence, **lines):
    with timed(database, clock) as connection:
        derive_rules(connection, *_mine(connection, min_count, **lines), min_confidence)


def itemsets(database, clock, min_count, **lines):
    with timed(database, clock) as connection:
        store_itemsets(connection, *_mine(connection, min_count, **lines))


def _mine(connection, min_count, table, basket, item):
    columns = connection.sql(f"select {basket}, {item} from {table}").to_arrow_table().columns
    baskets, items = (column.combine_chunks().dictionary_encode() for column in columns)
    total, names = len(baskets.dictionary), items.dictionary
    lines = np.array(baskets.indices, np.int64), np.array(items.indices)
    support = (min_count - 0.5) / total
    levels = []
    for length in count(3, 2):  # a call starts afresh, and gives its last two lengths
        if len(items) > _DENSE * total * len(names):
            found = core.rust_eclat_pipeline(*lines, length, len(names), support)
        else:
            found = core.rust_compute_pipeline_v3_adaptive(*lines, length, len(names), support, np.empty(0))
        if not levels:
            frequent = np.flatnonzero(found["item_counts"] >= min_count)
            levels.append((frequent[:, None], found["item_counts"][frequent]))
        if found["lower_itemsets"].shape[1] == length - 1:
            levels.append((found["lower_itemsets"], found["lower_counts"]))
        levels.append((found["itemsets"], found["counts"]))
        if len(found["counts"]) <= length:  # too few to be the subsets of a longer one
            break
    lengths = np.concatenate([np.full(len(sets), sets.shape[1]) for sets, _ in levels])
    codes = np.concatenate([sets.ravel() for sets, _ in levels])
    counts = np.concatenate([counts for _, counts in levels])
    return names, total, pa.ListArray.from_arrays(np.append(0, lengths.cumsum()), codes), counts
