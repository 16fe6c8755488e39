"""`recommend` without stored rules, and `backtest`, against brute force."""

from random import Random

import pytest

from sqlmine import InputError
from tests.examples import for_random_examples
from tests.helpers import assert_same_rows, dicts, run
from tests.oracle import offers
from tests.oracle.scenarios import draw_scenario
from tests.oracle.variants import with_others

CODINGS = ["default_threshold", "weight", "where", "by", "levels", "edges", "many_baskets"]


def offering(rng, scenario):
    """The variant `target` brings the column of weeks."""
    options = {name: value for name, value in scenario.options.items() if name != "target"}
    return options | rng.choice([{}, {"sort_by": "lift"}, {"sort_by": "confidence"}]) | {"top": rng.choice([1, 2, 5])}


def assert_offers(db, command, scenario, options):
    expected = getattr(offers, command)(scenario.rows, **options)
    if command == "backtest" and not expected:
        with pytest.raises(InputError, match=r"No held-out basket|leaves none"):
            run(db, command, scenario.rows, scenario.columns, **options)
    else:
        assert_same_rows(dicts(run(db, command, scenario.rows, scenario.columns, **options)), expected)
    return expected


@pytest.mark.parametrize("variant", [*CODINGS, "label_columns"])
def test_offers_from_rules_that_are_mined_on_the_spot(db, variant):
    def check(rng):
        scenario = rng.scenario(with_others(rng, [variant], 2, among=CODINGS[:-1]), "itemsets")
        assert_offers(db, "recommend", scenario, offering(rng, scenario) | {"fill_popular": rng.random() < 0.5})

    for_random_examples(db, variant, check, duckdb=2)


@pytest.mark.parametrize("variant", CODINGS)
def test_a_backtest(db, variant):
    def check(rng):
        scenario = rng.scenario(with_others(rng, [variant, "target"], 2, among=CODINGS), "itemsets")
        by_test = "target" in scenario.variants and ("weight" in scenario.variants or rng.random() < 0.5)
        split = {"seed": rng.randrange(2**31)} | ({"test": "week >= 3"} if by_test else {})
        assert_offers(db, "backtest", scenario, offering(rng, scenario) | split)

    for_random_examples(db, variant, check, duckdb=2)


@pytest.mark.spark_too
@pytest.mark.parametrize(
    ("command", "variants", "options"),
    [
        ("recommend", "by weight edges label_columns", {"fill_popular": True}),
        ("backtest", "by levels many_baskets", {"top": 2, "seed": 2**31 - 1}),
    ],
    ids=["recommend", "backtest"],
)
def test_many_variants_at_once(db, command, variants, options):
    scenario = draw_scenario(Random(variants), variants.split(), "itemsets")
    assert assert_offers(db, command, scenario, scenario.options | options)
