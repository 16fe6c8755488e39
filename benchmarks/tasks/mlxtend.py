"""mlxtend, in Python, fed a table of the frequent items alone."""

import numpy as np
import pandas as pd
from mlxtend import frequent_patterns

from benchmarks.tasks.feeding import SLACK, SUPPORTS, as_matrix, read_baskets, store_frame, timed


def any_rules(database, clock, min_count, min_confidence, **lines):
    with timed(database, clock) as connection:
        baskets, names = read_baskets(connection, **lines)
        total, matrix = len(baskets), as_matrix(baskets)
        frequent = np.flatnonzero(matrix.getnnz(axis=0) >= min_count)
        frame = pd.DataFrame.sparse.from_spmatrix(matrix[:, frequent])
        itemsets = frequent_patterns.fpgrowth(frame, (min_count - 0.5) / total)
        found = frequent_patterns.association_rules(
            itemsets, total, min_threshold=min_confidence - SLACK, return_metrics=SUPPORTS
        )
        store_frame(connection, names.take(frequent), total, found)
