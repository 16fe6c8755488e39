"""Shortlists, controls, substitutes and comparisons give the rows of brute force, in the same order."""

from random import Random

import pytest

from sqlmine import InputError
from tests.examples import for_random_examples
from tests.helpers import assert_mines_as_expected, assert_same_rows, dicts, run
from tests.oracle.scenarios import draw_scenario
from tests.oracle.variants import ANSWERS, VARIANTS, compatible, with_others

OPTIONS = [name for name in ANSWERS if name not in ("target", "baseline")]
# These change what a basket holds, or how the search goes.
PARTNERS = ["weight", "by", "edges", "overlapping", "absent", "sample", "closed", "containing"]
SHARED = [
    *("many_baskets", "default_threshold", "weight", "where", "by", "levels", "at_level", "edges", "overlapping"),
    *("unmerged", "label", "having", "top", "sort_by", "exclude", "containing", "label_columns", "across", "within"),
    "one_per_item",
]
TAKEN = {"substitutes": SHARED, "compare": [*SHARED, "implied", "max_len", "non_redundant", "significance", "baseline"]}
DENSE = [
    ("rules", "by weight levels across entity improvement control_for_size control_for cover"),
    ("itemsets", "absent within label_columns one_per_item top"),
    ("substitutes", "by weight edges label_columns containing"),
    ("compare", "target baseline by weight label non_redundant one_per_item"),
]


def assert_answers(db, scenario):
    if scenario.command not in TAKEN:
        assert_mines_as_expected(db, scenario)
        return
    try:
        result = run(db, scenario.command, scenario.rows, scenario.columns, **scenario.options)
    except InputError as error:
        assert "has no basket" in str(error) and not scenario.expected.rows
        return
    assert_same_rows(dicts(result), scenario.expected.rows)
    assert result.summary.baskets == scenario.expected.baskets


def needs(command):
    return ["target"] * (command == "compare")


@pytest.mark.parametrize(
    "pair", [(one, other) for one in OPTIONS for other in PARTNERS if compatible([one, other])], ids="+".join
)
def test_an_option_with_a_partner(duck, pair):
    for_random_examples(duck, pair, lambda rng: assert_answers(duck, rng.scenario(pair)), duckdb=1)


@pytest.mark.parametrize("option", OPTIONS)
def test_an_option_among_others(db, option):
    def check(rng):
        assert_answers(db, rng.scenario(with_others(rng, [option], 6, among=[*VARIANTS, *OPTIONS])))

    for_random_examples(db, option, check, duckdb=2)


@pytest.mark.parametrize(("command", "variant"), [(command, name) for command in TAKEN for name in TAKEN[command]])
def test_a_command_with_a_variant_and_others(duck, command, variant):
    def check(rng):
        variants = with_others(rng, [variant, *needs(command)], 3, among=TAKEN[command])
        assert_answers(duck, rng.scenario(variants, command))

    for_random_examples(duck, (command, variant), check, duckdb=1)


@pytest.mark.parametrize("command", TAKEN)
def test_a_command_among_many_variants(db, command):
    def check(rng):
        assert_answers(db, rng.scenario(with_others(rng, needs(command), 6, among=TAKEN[command]), command))

    for_random_examples(db, command, check, duckdb=1, postgres=2)


@pytest.mark.spark_too
@pytest.mark.parametrize(("command", "variants"), DENSE, ids=[command for command, _ in DENSE])
def test_many_variants_at_once(db, command, variants):
    scenario = draw_scenario(Random(variants), variants.split(), command)
    assert scenario.expected.rows
    print(scenario)
    assert_answers(db, scenario)
