"""Random tables and options give the rows of brute force, in the same order."""

from itertools import combinations
from random import Random

import duckdb
import pytest

from tests import oracle
from tests.databases.duckdb import Database
from tests.examples import for_random_examples, shortcuts_from
from tests.helpers import (
    LINES,
    assert_mines_as_expected,
    assert_same_rows,
    dicts,
    lines,
    run,
)
from tests.oracle.scenarios import draw_scenario
from tests.oracle.tables import random_baskets
from tests.oracle.variants import VARIANTS, compatible, with_others

PAIRS = [pair for pair in combinations(VARIANTS, 2) if compatible(pair)]

# Between them these use every variant and every plan, in few enough runs for Spark.
DENSE = [
    ("rules", "by levels absent value sort_by having min_lift exclude", {}),
    ("rules", "many_baskets edges non_redundant significance one_per_itemset top", {"counting": "projected"}),
    ("rules", "overlapping antecedent consequent side_lengths measures", {"counting": "scan"}),
    ("itemsets", "closed label containing where implied weight", {"traversal": "depth"}),
    ("itemsets", "adjacent default_threshold min_jaccard min_collective_strength maximal", {"counting": "vertical"}),
    ("itemsets", "sample at_level generators max_len", {}),
]


@pytest.mark.parametrize("command", ["itemsets", "rules"])
def test_plain_baskets(db, command):
    def check(rng):
        assert_mines_as_expected(db, rng.scenario([], command))

    for_random_examples(db, command, check, duckdb=10, postgres=2)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_alone(duck, variant):
    def check(rng):
        assert_mines_as_expected(duck, rng.scenario([variant]))

    for_random_examples(duck, variant, check, duckdb=2)


@pytest.fixture(scope="module")
def one_thread():
    """On a few rows, more threads only cost time."""
    with duckdb.connect(config={"threads": 1}) as connection:
        yield Database(connection)


@pytest.mark.parametrize("pair", PAIRS, ids="+".join)
def test_a_pair_of_variants(one_thread, pair):
    def check(rng):
        assert_mines_as_expected(one_thread, rng.scenario(pair))

    for_random_examples(one_thread, pair, check, duckdb=1)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_among_others(db, variant):
    def check(rng):
        assert_mines_as_expected(db, rng.scenario(with_others(rng, [variant], 5)))

    for_random_examples(db, f"{variant} among others", check, duckdb=1)


@pytest.mark.spark_too
@pytest.mark.parametrize(("command", "variants", "plan"), DENSE, ids=[variants.split()[0] for _, variants, _ in DENSE])
def test_many_variants_at_once(db, command, variants, plan):
    scenario = draw_scenario(Random(variants), variants.split(), command)
    assert scenario.expected.rows
    print(scenario)
    with shortcuts_from(0):
        assert_mines_as_expected(db, scenario, **plan)


@pytest.mark.parametrize("traversal", ["breadth", "depth"])
@pytest.mark.parametrize("counting", ["scan", "vertical", "projected"])
def test_every_plan_gives_the_same_itemsets(db, counting, traversal):
    def check(rng):
        common, rare = random_baskets(rng, range(7), 1100), [rng.sample(range(7, 80), 1) for _ in range(1100)]
        rows = lines(rng.shrinkable([one + other for one, other in zip(common, rare, strict=True)]))
        options = LINES | {"min_count": 14}
        result = run(db, "itemsets", rows, **options, counting=counting, traversal=traversal)
        assert_same_rows(dicts(result), oracle.mine("itemsets", rows, **options).rows)

    for_random_examples(db, "plans", check, duckdb=1)
