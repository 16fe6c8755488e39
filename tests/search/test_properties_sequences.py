"""Random logs and any mix of constraints give the sequences of brute force, in the same order."""

from contextlib import ExitStack
from itertools import combinations
from random import Random
from unittest.mock import patch

import pytest

from sqlmine.counting import sequences as counter
from sqlmine.items import events
from sqlmine.search import sequence_threshold
from sqlmine.search import sequences as sequences_search
from tests.examples import for_random_examples
from tests.helpers import assert_same_rows, dicts, run
from tests.oracle import tables
from tests.oracle.sequences import sequences

LOG = {"entity": "entity", "time": "time", "item": "item"}
TIMING = ["min_gap", "max_gap", "max_span", "adjacent"]
RANK = 12
#: Each gives the values to draw from, for a list of items.
OPTIONS = {
    "min_gap": lambda _: [0, 2, 3],
    "max_gap": lambda _: [3, 4, 6.5],
    "max_span": lambda _: [3, 5, 8],
    "adjacent": lambda _: [True],
    "max_step_len": lambda _: [1, 2],
    "no_repeats": lambda _: [True],
    **dict.fromkeys(["containing", "starting_with", "ending_with"], lambda items: [items[:1], items[1:3]]),
    "exclude": lambda items: [items[-1:]],
    "min_confidence": lambda _: [0, 0.5, 2 / 3],
    "min_lift": lambda _: [0.75, 1],
    "only": lambda _: ["closed", "maximal"],
    "having": lambda _: ["length <= 3 and count < 5", "lift > 0.8137"],
    "sort_by": lambda _: ["confidence", "lift"],
    "top": lambda _: [3, 10],
    "by": lambda _: [["store"]],
    "taxonomy": lambda _: [None],
    "no_threshold": lambda _: [None],
}
#: The ways to count that only large logs would meet.
ROUTES = [
    (sequences_search, "_FEWEST_TO_PEEK", 0),
    (sequence_threshold, "_FIRST_ITEMS", 1),
    (events, "_LONG", 9),
    (events, "_slices", lambda *_: 2),
    (counter, "_MOST_CELLS", 5),
    (counter, "_LONGEST_BLOCK", 2),
]


def random_log(rng, items, stores, copies):
    """With repeated rows, equal times, and rows that lack an entity, a time or an item."""
    rows = [(None, None, 1, items[0]), (stores[0], 99, None, items[0]), *((stores[0], 98, 1, item) for item in items)]
    most = rng.choice([1, 2, 3])
    for store in stores:
        for entity in range(rng.randint(4, 6)):
            for time in rng.sample(range(-3, 9), rng.randint(1, 6)):
                chosen = rng.choices([*items, *items, None], k=rng.randint(1, most))
                rows += [(store, entity + 10 * copy, time, item) for item in chosen for copy in range(copies)]
    rng.shuffle(rows)
    return [dict(zip(["store", "entity", "time", "item"], row, strict=True)) for row in rows]


def check(db, rng, names, shrinkable=lambda rows: rows):
    is_text = "taxonomy" in names or rng.random() < 0.6
    items = rng.sample(tables.TEXT_ITEMS if is_text else tables.INTEGER_ITEMS, 3 if "taxonomy" in names else 4)
    options = LOG | {name: rng.choice(OPTIONS[name](items)) for name in names if name != "no_threshold"}
    if "no_threshold" not in names:
        options |= rng.choice([{"min_count": 2}, {"min_count": 3}, {"min_count": 1, "min_support": 0.3}])
    if "taxonomy" in names:
        edges = {"taxonomy": tables.edge_rows(rng, items), "child": "child", "parent": "parent"}
        levels = {"taxonomy": tables.level_rows(rng, items), "levels": ["sku", "category"]}
        options |= rng.choice([edges, levels]) | {"max_len": 3}
    options.setdefault("max_len", rng.choice([2, 4, 5]))
    stores = rng.sample(tables.STORES, 2) if "by" in names else [None]
    rows = shrinkable(random_log(rng, items, stores, copies=4 if {"by", "no_threshold"} <= set(names) else 1))
    columns = {"store": "varchar", "entity": "integer", "time": "integer", "item": "varchar" if is_text else "bigint"}
    routes = [route for route in ROUTES if rng.random() < 0.4]
    print(options, [name for _, name, _ in routes])
    with ExitStack() as stack:
        for module, name, value in [
            *routes,
            (sequence_threshold, "DEFAULT_RANK", RANK),
            (events, "_TIMES_THE_MEAN", 0),
        ]:
            stack.enter_context(patch.object(module, name, value))
        found = dicts(run(db, "sequences", rows, columns, **options))
    assert_same_rows(found, sequences(rows, RANK, **options))
    return found


@pytest.mark.parametrize("timing", [mix for size in range(5) for mix in combinations(TIMING, size)], ids="+".join)
def test_every_mix_of_gaps(db, timing):
    for_random_examples(db, timing, lambda rng: check(db, rng, timing, rng.shrinkable), duckdb=2)


@pytest.mark.parametrize("option", OPTIONS)
def test_an_option_among_others(db, option):
    def among_others(rng):
        check(db, rng, sorted({option, *rng.sample(list(OPTIONS), 3)}), rng.shrinkable)

    for_random_examples(db, option, among_others, duckdb=2)


@pytest.mark.parametrize("option", ["containing", "max_gap", "by", "only"])
def test_a_threshold_that_is_found(duck, option):
    for_random_examples(duck, option, lambda rng: check(duck, rng, ["no_threshold", option], rng.shrinkable), duckdb=4)


@pytest.mark.spark_too
@pytest.mark.parametrize("names", ["by taxonomy min_gap", "max_gap max_span only ending_with"])
def test_many_options_at_once(db, names):
    assert check(db, Random(names), names.split())
