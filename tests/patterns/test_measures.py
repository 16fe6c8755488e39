"""The measures: against SciPy, at their edges, and as the order of a result."""

import math
from random import Random

import pytest
from scipy import stats

import sqlmine
from tests import oracle
from tests.helpers import LINES, assert_same_rows, dicts, lines, run
from tests.oracle.measures import ALL_MEASURES, chi_square, p_value
from tests.oracle.tables import random_baskets

# u is in every basket, a and b are twins, and d comes only with c: infinities and NULLs in most measures.
EDGE_CASES = lines("uab uab uabc uc ucd ucd uabcd u")
EVERY_MEASURE = [(command, name) for command, names in ALL_MEASURES.items() for name in names]


def four_cells(n, a, c, total):
    return [[n, a - n], [c - n, total - a - c + n]]


def scipy_chi_square(*counts):
    return stats.chi2_contingency(four_cells(*counts), correction=False).statistic


def scipy_p_value(*counts):
    return stats.fisher_exact(four_cells(*counts), alternative="greater").pvalue


def assert_agrees_with_scipy(result):
    assert len(result) > 0
    for row in result:
        counts = row.count, row.antecedent_count, row.consequent_count, row.total_baskets
        assert row.p_value == pytest.approx(scipy_p_value(*counts), rel=1e-5, abs=1e-200), row
        assert row.chi_square == pytest.approx(scipy_chi_square(*counts), rel=1e-9, abs=1e-9), row


@pytest.mark.parametrize("counts", [(2, 4, 2, 5), (1, 9, 7, 30), (40, 50, 60, 200), (5, 5, 5, 300)])
def test_the_oracle_agrees_with_scipy(counts):
    assert float(p_value(*counts)) == pytest.approx(scipy_p_value(*counts), rel=1e-9, abs=0)
    assert float(chi_square(*counts)) == pytest.approx(scipy_chi_square(*counts), rel=1e-9)


@pytest.mark.parametrize("size", [12, 150, 2500])
def test_p_value_and_chi_square_agree_with_scipy(db, size):
    rows = lines([*random_baskets(Random(size), "abcde", size), []])
    options = {"min_count": 1, "max_len": 3, "measures": ["p_value", "chi_square"]}
    assert_agrees_with_scipy(run(db, "rules", rows, **LINES, **options))


@pytest.mark.slow
def test_p_value_and_chi_square_agree_with_scipy_at_ten_million_baskets(duck):
    spans = {
        "a": (0, 3_000_000),
        "near_chance": (2_099_500, 5_099_500),
        "above_chance": (1_795_000, 5_795_000),
        "below_chance": (2_700_400, 3_700_400),
        "rare": (2_999_990, 3_000_005),
    }
    items = ", ".join(f"case when n >= {low} and n < {high} then '{name}' end" for name, (low, high) in spans.items())
    result = sqlmine.rules(
        duck.database,
        query=f"select [{items}] as items from range(10000000) as numbers(n)",
        item_list="items",
        min_count=1,
        max_len=2,
        measures=["p_value", "chi_square"],
    )
    found = {row.antecedent[0]: (row.count, row.total_baskets) for row in result if row.consequent == ["a"]}
    assert found == {name: (3_000_000 - low, 10_000_000) for name, (low, _) in spans.items() if name != "a"}
    assert_agrees_with_scipy(result)


@pytest.mark.spark_too
@pytest.mark.parametrize(("command", "sort_by"), [("rules", "odds_ratio"), ("itemsets", "jaccard:asc")])
def test_every_measure_at_its_edges(db, command, sort_by):
    options = LINES | {"min_count": 1, "max_len": 3, "measures": "all", "sort_by": sort_by}
    expected = oracle.mine(command, EDGE_CASES, **options).rows
    assert {None, math.inf} <= {row["collective_strength"] for row in expected} | {
        row["chi_square"] for row in expected
    }
    assert_same_rows(dicts(run(db, command, EDGE_CASES, **options)), expected)


@pytest.mark.parametrize(("command", "name"), EVERY_MEASURE)
def test_a_measure_orders_and_filters_without_being_asked_for(duck, command, name):
    options = LINES | {"min_count": 1, "max_len": 3, "having": f"{name} > -0.0137"}
    sort_by = f"{name}:desc" if name == "imbalance" else name
    sides = ["antecedent", "consequent"] if command == "rules" else ["items"]
    expected = oracle.mine(command, EDGE_CASES, **options, sort_by=sort_by, measures=[name]).rows
    measure_of = {repr([row[side] for side in sides]): float(row[name]) for row in expected}
    found = [
        repr([row[side] for side in sides]) for row in dicts(run(duck, command, EDGE_CASES, **options, sort_by=sort_by))
    ]
    assert sorted(found) == sorted(measure_of)
    assert [measure_of[key] for key in found] == pytest.approx(list(measure_of.values()))


@pytest.mark.parametrize("direction", ["asc", "desc"])
def test_null_sorts_last_and_infinity_is_the_highest_number(db, direction):
    result = run(
        db, "rules", EDGE_CASES, **LINES, min_count=1, measures=["conviction"], sort_by=f"conviction:{direction}"
    )
    values = [row.conviction for row in result]
    numbers = sorted((value for value in values if value is not None), reverse=direction == "desc")
    assert math.inf in numbers and None in values
    assert values == numbers + [None] * values.count(None)


def test_only_the_measures_asked_for_are_added(duck):
    plain = run(duck, "rules", EDGE_CASES, **LINES, min_count=1)
    measured = run(duck, "rules", EDGE_CASES, **LINES, min_count=1, measures=["phi", "conviction"])
    assert sorted(measured.columns) == sorted([*plain.columns, "phi", "conviction"])
