"""The templates of implied items, of thresholds for each group and of weights run on every engine."""

from collections import Counter
from random import Random

import pytest

import sqlmine
from sqlmine.search import apriori, limits
from tests import oracle
from tests.counting.forcing import assert_exact
from tests.helpers import LINES, assert_same_rows, dicts, lines, records, run, store
from tests.results.test_script import assert_replays

IMPLYING = lines("abcdef abcdef abcdef abcde abcg abg bcg cdg dg ef " + "hijkl " * 8)
TAXONOMY = records("child parent", ("a", "x"), ("b", "x"), ("c", "y"), ("x", "y"))


@pytest.fixture(autouse=True)
def always_implying(force):
    force.patch.setattr(apriori, "_FEWEST_TO_IMPLY", 0)


@pytest.mark.parametrize(
    ("options", "template"),
    [
        ({}, "expanded"),
        ({"only": "generators"}, "generators"),
        pytest.param({"only": "closed"}, "fullest", marks=pytest.mark.spark_too),
        pytest.param({"top": 2}, "first_of_ties", marks=pytest.mark.spark_too),
        ({"max_len": 3}, "shortened"),
        ({"max_absent": 1, "max_len": 3}, "unrivalled"),
        pytest.param(
            {"taxonomy": TAXONOMY, "child": "child", "parent": "parent", "max_len": 3},
            "unrivalled",
            marks=pytest.mark.spark_too,
        ),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, dict) else value,
)
def test_implied_items(db, force, options, template):
    assert_exact(db, IMPLYING, min_count=2, **options)
    force.assert_used("search/marked", "search/implied", "search/core", f"search/{template}")
    assert any(force.tables["search/implied"])


@pytest.mark.parametrize("command", [pytest.param("itemsets", marks=pytest.mark.spark_too), "rules"])
def test_each_group_finds_its_own_threshold(db, force, command):
    rng, sizes = Random(1), {"north": 90, "south": 300}
    rows = [
        line | {"store": store}
        for store, size in sizes.items()
        for line in lines([rng.sample("abcdef", 3) for _ in range(size)])
    ]
    options = LINES | {"by": ["store"], "top": 4, "sort_by": "count"}
    assert_same_rows(dicts(run(db, command, rows, **options)), oracle.mine(command, rows, min_count=10, **options).rows)
    assert any(len(set(each["counts"].values())) == 2 for each in force.steps["items/raised"])


def weighed(baskets):
    counts = Counter(baskets)
    weights = list(counts.values())
    return [line | {"times": weights[line["basket"] - 1]} for line in lines(list(counts))]


BASKETS = ["abcd"] * 5 + ["abc"] * 70 + ["bcd"] * 2 + ["abd", "cd", "a", "a"]


@pytest.mark.parametrize("route", ["scan", "vertical", "masks", "numbering"])
def test_a_weight_counts_as_so_many_baskets(db, force, route):
    force.plan(route)
    result = run(db, "rules", weighed(BASKETS), **LINES, weight="times", min_count=2)
    assert_same_rows(dicts(result), oracle.mine("rules", lines(BASKETS), **LINES, min_count=2).rows)


@pytest.mark.spark_too
def test_a_script_with_weights_and_implied_items_replays(db, force, tmp_path):
    force.plan("vertical")
    force.listing_up_to(0)
    table, script = store(db, weighed(BASKETS)), tmp_path / "run.sql"
    result = sqlmine.itemsets(db.database, table, **LINES, weight="times", min_count=2, sql=script)
    assert_same_rows(dicts(result), oracle.mine("itemsets", lines(BASKETS), **LINES, min_count=2).rows)
    force.assert_used("search/expanded", "counting/count_bits")
    assert_replays(db, script, result)


@pytest.mark.spark_too
def test_one_long_basket_with_a_weight_is_refused_before_the_search(db, force):
    with pytest.raises(sqlmine.LimitError):
        run(db, "itemsets", weighed([tuple(range(limits._TWINS_FROM))] * 3), **LINES, weight="times", min_count=3)
    force.assert_used("search/twins")
    assert "search/pairs" not in force.steps
