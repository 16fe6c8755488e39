"""Makes small data take the routes that only large data would, and tells which templates a run used."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from sqlmine.counting import counter, pairs, plans
from sqlmine.db.runner import Runner
from tests import oracle
from tests.helpers import LINES, assert_same_rows, dicts, run

ROUTES = {"vertical": plans._vertical, "masks": plans._by_masks, "numbering": plans._by_numbering}


class Forcing:
    """`steps` has the parameters of each use of each template, and `tables` the size of each table it made."""

    def __init__(self, patch: pytest.MonkeyPatch):
        self.patch, self.steps, self.tables = patch, {}, {}
        step, table = Runner.step, Runner.table

        def noted_step(runner, template, /, **parameters):
            self.steps.setdefault(template, []).append(parameters)
            return step(runner, template, **parameters)

        def noted_table(runner, template, /, *hints, **parameters):
            made = table(runner, template, *hints, **parameters)
            self.tables.setdefault(template, []).append(made.rows)
            return made

        patch.setattr(Runner, "step", noted_step)
        patch.setattr(Runner, "table", noted_table)

    def plan(self, route, **changes):
        """With the narrowest chunks that the engine has, so that a bitmap needs several."""

        def choose(work, method, capacity, **needs):
            if route == "scan":
                return plans.Plan("scan", **changes)
            usual = plans.choose_plan(work, replace(method, counting="vertical"), capacity, **needs)
            plan = ROUTES[route](work, method, capacity, usual.shortest, usual.traced)
            return replace(plan, **{"width": capacity.chunk_bits[0], "sparse": False} | changes)

        self.patch.setattr(counter, "choose_plan", choose)

    def merging(self):
        self.patch.setattr(counter, "_FEWEST_TO_MERGE", 0)
        self.patch.setattr(counter, "pays_to_merge", lambda *_: True)

    def listing_up_to(self, length):
        """Longer baskets have their pairs counted on bitmaps."""
        self.patch.setattr(pairs, "longest_to_list", lambda *_: length)
        self.patch.setattr(pairs, "chunking", lambda slots, planes, capacity: (0, capacity.chunk_bits[0]))

    def assert_used(self, *templates):
        assert [each for each in templates if each not in self.steps] == [], sorted(self.steps)


@cache
def shop(fillers, size=400):
    """Lines of baskets that come one to six times, in two stores.

    Items 0 to 4 are common. 5 to 8 are rare and go together, so that with 70 `fillers` they are past the 63 commonest.
    """
    rng, rows = Random(fillers), []
    for number in range(size):
        items = [item for item in range(5) if rng.random() < 0.45]
        items += [item for item in range(5, 9) if number % 40 == 0 and rng.random() < 0.85]
        items += [10 + (number * 3 + step * (1 + number // 70)) % fillers for step in range(3 if fillers else 0)]
        store = "north" if number % 3 else "south"
        for copy in range(rng.choice([1, 2, 2, 3, 6])):
            basket = {"store": store, "basket": number * 10 + copy}
            rows += [basket | {"item": item, "price": rng.randint(1, 9)} for item in items or [None]]
    return rows


def assert_exact(db, rows, command="itemsets", **options):
    expected = oracle.mine(command, rows, **LINES, **options).rows
    assert expected
    assert_same_rows(dicts(run(db, command, rows, **LINES, **options)), expected)
    return expected
