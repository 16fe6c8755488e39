"""Compiled SQL gives the rows of brute force, on each engine that can be run here."""

import math
from fractions import Fraction
from random import Random

import pytest

from sqlmine.model import shares
from tests.examples import for_random_examples
from tests.oracle.scenarios import draw_scenario
from tests.oracle.variants import with_others
from tests.plain.running import MEASURES_THAT_ARE_NO_FORMULA, assert_compiles_as_expected

COMPILED = [
    *("implied", "weight", "where", "by", "levels", "at_level", "unmerged", "label", "max_len", "side_lengths"),
    *("min_lift", "measures", "having", "top", "sort_by", "exclude", "containing", "antecedent", "consequent"),
]
DENSE = [
    ("rules", "by levels weight where sort_by having min_lift exclude top"),
    ("itemsets", "unmerged measures containing"),
]


def check_scenario(db, scenario, **form):
    options = dict(scenario.options)
    if "p_value" in options.get("having", ""):
        options["having"] = "chi_square > 0.1137"
    if isinstance(options.get("measures"), list):
        options["measures"] = [name for name in options["measures"] if name not in MEASURES_THAT_ARE_NO_FORMULA]
    return assert_compiles_as_expected(db, scenario.command, scenario.rows, scenario.columns, **options, **form)


@pytest.mark.parametrize("variant", COMPILED)
def test_a_variant_among_others(any_db, variant):
    def check(rng):
        scenario = rng.scenario(with_others(rng, [variant], 4, COMPILED))
        scenario.options.setdefault("max_len", rng.choice([2, 3, 3, 4, 5]))
        # ClickHouse computes a WITH query anew at each use.
        may_be_one = any_db.name != "clickhouse" or scenario.options["max_len"] == 2
        check_scenario(any_db, scenario, one_query=may_be_one and rng.random() < 0.5)

    for_random_examples(any_db, f"compiled {variant}", check, duckdb=2)


@pytest.mark.spark_too
@pytest.mark.parametrize(("command", "variants"), DENSE, ids=[command for command, _ in DENSE])
def test_many_variants_at_once(any_db, command, variants):
    assert check_scenario(any_db, draw_scenario(Random(variants), variants.split(), command))


def test_a_share_for_counts_divides_fractions_of_counts_as_the_share_does(monkeypatch):
    monkeypatch.setattr(shares, "MOST_BASKETS", 40)
    rng = Random(0)
    for share in (Fraction(rng.randrange(10**9), 10**9) for _ in range(300)):
        assert shares.for_counts(share) == min(Fraction(math.ceil(share * whole), whole) for whole in range(1, 41))
