"""Thresholds that sqlmine finds or lowers by itself."""

from random import Random

import pytest

import sqlmine
from tests import oracle
from tests.examples import for_random_examples
from tests.helpers import LINES, assert_same_rows, counts, dicts, lines, records, run, store
from tests.oracle.tables import random_baskets

TAXONOMY = records("child parent", ("a", "first"), ("b", "first"), ("c", "second"), ("d", "second"))


def dense_lines(rng, items="abcdefghijklm"):
    """Enough items, in enough baskets, for well over a thousand itemsets."""
    return lines([[item for item in items if rng.random() < 0.65] for _ in range(60)])


def assert_finds_the_threshold(db, rows, **options):
    expected = oracle.mine("itemsets", rows, **LINES, **options)
    assert expected.min_counts[0] > 2
    result = run(db, "itemsets", rows, **LINES, **options)
    assert [result.summary.min_count] == expected.min_counts
    assert_same_rows(dicts(result), expected.rows)


@pytest.mark.spark_too
def test_the_default_threshold_is_the_count_of_the_thousandth_itemset(db):
    assert_finds_the_threshold(db, dense_lines(Random(0)), max_len=4)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"exclude": ["a"]},
        {"containing": ["a", "b"]},
        {"only": "closed"},
        {"only": "maximal"},
        {"traversal": "depth"},
        {"counting": "scan"},
        {"taxonomy": TAXONOMY, "child": "child", "parent": "parent"},
    ],
    ids=lambda options: " ".join(options) or "plain",
)
def test_the_default_threshold_counts_what_the_run_would_report(duck, options):
    def check(rng):
        assert_finds_the_threshold(duck, rng.shrinkable(dense_lines(rng)), **options)

    for_random_examples(duck, options, check, duckdb=1)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("itemsets", {}),
        ("itemsets", {"only": "closed"}),
        ("rules", {"min_confidence": 0.8}),
        ("rules", {"consequent": ["c"], "one_per_itemset": True}),
        ("rules", {"min_lift": 1.05, "non_redundant": True}),
    ],
)
def test_top_by_count_finds_the_threshold_that_it_needs(db, command, options):
    def check(rng):
        rows = rng.shrinkable(dense_lines(rng, "abcdefg"))
        best = LINES | options | {"sort_by": "count", "top": rng.randint(1, 30)}
        expected = oracle.mine(command, rows, **best, min_count=2).rows
        best["top"] = len(expected)
        assert_same_rows(dicts(run(db, command, rows, **best)), expected)

    for_random_examples(db, options, check, duckdb=2)


def test_top_by_count_goes_below_the_default_threshold(duck):
    rows, options = dense_lines(Random(0)), LINES | {"sort_by": "count", "top": 2500}
    expected = oracle.mine("itemsets", rows, **options, min_count=2).rows
    assert len(expected) == 2500
    assert_same_rows(dicts(run(duck, "itemsets", rows, **options)), expected)


def test_a_careless_sample_reports_nothing_false_and_repeats_with_its_seed(db):
    rows = lines(random_baskets(Random(0), "abcdefgh", 1000))
    truth = counts(oracle.mine("itemsets", rows, **LINES, min_count=150).rows)
    table, options = store(db, rows), {"min_count": 150, "sample": 0.2, "miss_probability": 0.4, "seed": 7}
    first, second = (counts(dicts(sqlmine.itemsets(db.database, table, **LINES, **options))) for _ in range(2))
    assert first == second
    assert first.items() <= truth.items()
    assert len(first) > len(truth) / 2


def in_stores(rng, items="abcdefghijklm"):
    """Two stores with thresholds of their own, one that stops at the lowest, and one that is too small for it."""
    sizes = {"north": 110, "South": 85, None: 22, "west": 9}
    without_items = records("store basket item", ("East", None, "a"), ("east", 1, None))
    return without_items + [
        line | {"store": store}
        for store, size in sizes.items()
        for line in lines([[item for item in items if rng.random() < 0.65] for _ in range(size)] + ["y"] * 12)
    ]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("itemsets", {}),
        ("itemsets", {"only": "maximal", "traversal": "depth"}),
        ("rules", {"containing": list("abcd"), "min_confidence": 0.9, "measures": ["p_adjusted"]}),
    ],
    ids=str,
)
def test_each_group_finds_its_own_threshold(db, command, options):
    rows, options = in_stores(Random(0)), LINES | options | {"by": ["store"]}
    expected = oracle.mine(command, rows, **options)
    assert len(set(expected.min_counts)) == 3
    result = run(db, command, rows, **options)
    assert_same_rows(dicts(result), expected.rows)
    assert f"The minimum count is from 10 to {max(expected.min_counts)}, by group." in result.summary.notes


def test_p_adjusted_counts_the_items_that_are_frequent_in_the_group(duck):
    bound = [["a", *"bcdefghijkl"[: 11 - number % 2]] for number in range(40)]
    rows = [line | {"store": "north"} for line in lines(bound + ["y"] * 12 + ["z"] * 30)]
    rows += [line | {"store": "South"} for line in lines("ab " * 12 + "c " * 12)]
    options = LINES | {"by": ["store"], "consequent": ["a"], "measures": ["p_adjusted"]}
    assert_same_rows(dicts(run(duck, "rules", rows, **options)), oracle.mine("rules", rows, **options).rows)


@pytest.mark.parametrize("command", ["itemsets", "rules"])
def test_top_by_count_goes_down_to_ten_in_each_group(db, command):
    def check(rng):
        rows = rng.shrinkable(in_stores(rng, "abcdef"))
        best = LINES | {"by": ["store"], "sort_by": "count", "top": rng.randint(1, 40)}
        assert_same_rows(dicts(run(db, command, rows, **best)), oracle.mine(command, rows, **best, min_count=10).rows)

    for_random_examples(db, f"top by group {command}", check, duckdb=2)
