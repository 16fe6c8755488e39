"""The way from a DuckDB table to a peer and back. Peers get whole-number codes, and rows move as Arrow arrays."""

import gc
from contextlib import contextmanager

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.dataset  # noqa: F401  (DuckDB would import it on the clock)
from scipy.sparse import csr_matrix

#: Keeps a rule that lies exactly on the confidence threshold, which floating point could lose.
SLACK = 1e-9
SUPPORTS = ["support", "antecedent support", "consequent support"]


@contextmanager
def timed(database, clock):
    gc.disable()
    with clock(), duckdb.connect(database) as connection:
        yield connection


def read_baskets(connection, table, basket, item):
    """Each basket's list of codes, and the item of each code."""
    lists = connection.sql(f"select list({item}) from {table} group by {basket}").to_arrow_table()[0].combine_chunks()
    coded = lists.values.dictionary_encode()
    return pa.ListArray.from_arrays(lists.offsets, coded.indices), coded.dictionary


def as_matrix(baskets):
    codes, offsets = np.array(baskets.values), np.array(baskets.offsets)
    matrix = csr_matrix((np.ones(len(codes), bool), codes, offsets))
    matrix.sum_duplicates()
    return matrix


def as_lists(codes):
    return pa.array(codes, pa.list_(pa.int32()))


def singletons(codes):
    return pa.ListArray.from_arrays(np.arange(len(codes) + 1, dtype=np.int32), pa.array(codes, pa.int32()))


def decode(lists, names):
    return pa.ListArray.from_arrays(lists.offsets, names.take(lists.values))


def store_itemsets(connection, names, total, itemsets, counts):
    """Write sqlmine's columns."""
    connection.register("found", pa.table({"items": decode(itemsets, names), "count": counts}))
    connection.execute(f"""
        create table result as
        select list_sort(items) as items, len(items) as length, count, count / {total} as support,
            {total} as total_baskets
        from found""")


def derive_rules(connection, names, total, itemsets, counts, min_confidence):
    """Store the rules with one consequent, for a peer that gave the frequent itemsets.

    Each item gets a random number, and an itemset is looked up by the sum of its items' numbers.
    """
    codes, offsets, owners = map(np.array, (itemsets.values, itemsets.offsets, itemsets.value_parent_indices()))
    numbers = np.random.default_rng(0).integers(2**64, size=len(names), dtype=np.uint64)[codes]
    sums = pd.Index(np.add.reduceat(numbers, offsets[:-1]))
    bodies = sums.get_indexer(sums.to_numpy()[owners] - numbers)
    kept = np.flatnonzero((bodies >= 0) & (counts[owners] >= (min_confidence - SLACK) * counts[bodies]))
    places = owners[kept], bodies[kept], sums.get_indexer(numbers[kept])
    sides = itemsets.take(bodies[kept]), singletons(codes[kept])
    store_rules(connection, names, total, *sides, [counts[each] for each in places])


def store_rules(connection, names, total, antecedents, consequents, counts):
    """Write sqlmine's columns. `counts` are those of the rule, its antecedent and its consequent."""
    columns = [decode(antecedents, names), decode(consequents, names), *(np.rint(each) for each in counts)]
    connection.register("found", pa.table(columns, ["antecedent", "consequent", "n", "a", "c"]))
    connection.execute(f"""
        create table result as
        select
            list_sort(antecedent) as antecedent, list_sort(consequent) as consequent, n::bigint as count,
            n / {total} as support, n / a as confidence, n * {total} / (a * c) as lift,
            a::bigint as antecedent_count, c::bigint as consequent_count, {total}::bigint as total_baskets
        from found""")


def store_frame(connection, names, total, rules):
    """The data frame that mlxtend and rusket give."""
    sides = [as_lists(list(map(tuple, rules[side].tolist()))) for side in ("antecedents", "consequents")]
    store_rules(connection, names, total, *sides, [rules[name].to_numpy(float) * total for name in SUPPORTS])
