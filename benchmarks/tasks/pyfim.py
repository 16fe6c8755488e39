"""pyfim, in C. Its rules have one consequent."""

import json
from functools import reduce
from itertools import combinations, permutations
from operator import itemgetter

import duckdb
import fim
import numpy as np
import pandas as pd
import pyarrow as pa

from benchmarks.tasks.feeding import SLACK, as_lists, read_baskets, singletons, store_itemsets, store_rules, timed


def rules(database, clock, min_count, min_confidence, **lines):
    with timed(database, clock) as connection:
        baskets, names = read_baskets(connection, **lines)
        _mine(connection, baskets.to_pylist(), names, min_count, min_confidence)


def itemsets(database, clock, min_count, only=None, **lines):
    with timed(database, clock) as connection:
        baskets, names = read_baskets(connection, **lines)
        total, lists = len(baskets), baskets.to_pylist()
        found = fim.fpgrowth(lists, target=(only or "sets")[0], supp=-min_count)
        if only != "maximal" and (everywhere := reduce(_shared, lists, set(lists[0]))):  # which pyfim leaves out
            lengths = [len(everywhere)] if only else range(1, len(everywhere) + 1)
            found += [(items, total) for length in lengths for items in combinations(everywhere, length)]
        items, counts = (list(map(itemgetter(place), found)) for place in range(2))
        store_itemsets(connection, names, total, as_lists(items), pa.array(counts, pa.int64()))


def _shared(items, basket):
    return items and items.intersection(basket)


def expanded(database, clock, table, basket, item, taxonomy, levels, min_count, min_confidence, max_len):
    """Add each item's ancestors in pandas, mine, and drop the rules that hold a node and its ancestor."""
    with timed(database, clock) as connection:
        lines = connection.sql(f"select {basket}, {item} from {table} order by {basket}").df()
        leaves, items = pd.factorize(lines[item])
        tree = connection.table(taxonomy).df().set_index(levels[0])
        above = tree.reindex(items)[levels[1:]]
        cells = pd.concat([items.astype(str).to_series(), *(level + "=" + above[level] for level in above)])
        codes, names = pd.factorize(cells)
        paths = codes.reshape(len(levels), -1).T
        rows = np.column_stack([names.get_indexer(level + "=" + tree[level]) for level in above])
        related = {
            pair for row in [*paths.tolist(), *np.unique(rows, axis=0).tolist()] for pair in permutations(row, 2)
        }

        def allowed(rule):
            return related.isdisjoint(combinations((rule[0], *rule[1]), 2))

        baskets = _split(paths[leaves], np.flatnonzero(~lines[basket].duplicated()))
        _mine(connection, baskets, pa.array(names), min_count, min_confidence, allowed, zmax=max_len)


def binned(database, clock, table, min_count, min_confidence):
    """Bin in pandas, at the edges that sqlmine chose for the table `rules`, so that both mine the same items."""
    with duckdb.connect(database) as connection:
        [(comment,)] = connection.sql("select comment from duckdb_tables() where table_name = 'rules'").fetchall()
    ranges = pd.DataFrame(json.loads(comment)["ranges"]).groupby("column")
    with timed(database, clock) as connection:
        columns, names = [], []
        for column, cells in connection.table(table).df().items():
            if column in ranges.groups:
                bins = ranges.get_group(column)
                codes, labels = (
                    pd.cut(cells, [*bins["low"].astype(float), np.inf], right=False, labels=False),
                    bins["name"],
                )
            elif cells.dtype.kind in "if":  # left with one range
                continue
            else:
                codes, values = pd.factorize(cells)
                labels = column + "=" + values
            columns.append(np.where(codes < 0, -1, codes + len(names)))
            names += list(labels)
        baskets = _split(np.column_stack(columns), np.arange(len(cells)))
        _mine(connection, baskets, pa.array(names), min_count, min_confidence)


def _split(codes, starts):
    """Rows of codes as baskets, each from one of `starts` to the next. A negative code is no item."""
    present = codes >= 0
    offsets = np.append(0, present.sum(axis=1).cumsum())[np.append(starts, len(codes))]
    return pa.ListArray.from_arrays(offsets, codes[present]).to_pylist()


def _mine(connection, baskets, names, count, confidence, allowed=None, **limits):
    thresholds = {"supp": -count, "conf": 100 * (confidence - SLACK), "zmin": 2, **limits}
    found = fim.eclat(baskets, target="r", report="abh", mode="o", **thresholds)
    found = list(filter(allowed, found)) if allowed else found
    heads, bodies, *counts = ([rule[place] for rule in found] for place in range(5))
    counts = [np.array(each, float) for each in counts]
    store_rules(connection, names, len(baskets), as_lists(bodies), singletons(heads), counts)
