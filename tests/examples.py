"""Random examples that are the same in every run, and that Hypothesis shrinks when one fails.

Hypothesis does not draw them, since its first examples are nearly empty, and a test has time for very few.
"""

import math
import os
import traceback
from functools import cache
from itertools import compress, count, cycle
from random import Random
from unittest.mock import patch

from hypothesis import find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

from sqlmine.search import apriori
from tests.oracle.scenarios import draw_scenario

MOST_LOTS = 100  # more things than this are left out several at a time
KEEP = st.integers(0, 15).map(bool)  # mostly true when it is drawn, and false when it is shrunk
_failures = count()


def shortcuts_from(implying, pruning_less=0):
    """The search takes its shortcuts from so many candidates on. Or a small table would meet none."""
    return patch.multiple(apriori, _FEWEST_TO_IMPLY=implying, _FEWEST_TO_PRUNE_LESS=pruning_less, _MOSTLY_FREQUENT=0)


class Example(Random):
    """Random numbers from a seed. Each mask says what to keep of one list that is `shrinkable`."""

    def __init__(self, seed, masks=()):
        super().__init__(seed)
        self._masks, self.sizes, self.notes = iter(masks), [], []
        # Implied items are mostly sought from the start, sometimes from a later level, and sometimes never.
        own = Random(f"shortcuts {seed}")
        self.shortcuts = own.choice([0, 0, 0, 0, 0, 5, 11, 16, math.inf]), own.choice([0, 5, math.inf])

    def _kept(self, things):
        self.sizes.append(min(len(things), MOST_LOTS))
        return list(compress(things, cycle(next(self._masks, [True]))))

    def shrinkable(self, rows):
        """The rows, or some of them while a failure is being shrunk."""
        self.notes.append(rows := self._kept(rows))
        return rows

    def scenario(self, variants, command=None):
        """A table, options and the right answer. Shrinking leaves out variants and rows."""
        drawn = draw_scenario(self, variants, command)
        self.notes.append(scenario := drawn.with_only(self._kept(sorted(drawn.variants)), self._kept(drawn.rows)))
        return scenario


def for_random_examples(db, name, check, duckdb, postgres=1):
    """Call check(example) so many times on each engine, multiplied by SQLMINE_EXAMPLES.

    Shrinking takes many runs, so only a process's first failure is shrunk. To shrink another, run its test alone.
    """
    times = {"duckdb": duckdb, "spark": 1}.get(db.name, postgres) * float(os.environ.get("SQLMINE_EXAMPLES", 1))
    for number in range(math.ceil(times)):
        seed = f"{name} {db.name} {number}"
        if error := failure_of(check, Example(seed)):
            raise error if next(_failures) else shrunk(check, seed)


def failure_of(check, example):
    try:
        with shortcuts_from(*example.shortcuts):
            check(example)
    except Exception as error:
        error.add_note("\n".join([f"The example, with shortcuts from {example.shortcuts}:", *map(repr, example.notes)]))
        return error
    return None


def shrunk(check, seed):
    """The error of the smallest part of a failing example that still fails in the same place."""
    whole = failure_of(check, example := Example(seed))

    @cache
    def fails_alike(masks):
        error = failure_of(check, Example(seed, masks))
        return error is not None and _origin(error) == _origin(whole)

    masks = st.tuples(*(st.tuples(*[KEEP] * size) for size in example.sizes))
    try:
        smallest = find(
            masks, fails_alike, settings=settings(max_examples=200, database=None, deadline=None), random=Random(0)
        )
    except NoSuchExample:
        return whole
    return failure_of(check, Example(seed, smallest))


def _origin(error):
    return type(error), [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
