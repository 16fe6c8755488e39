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
