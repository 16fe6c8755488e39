"""Items that follow from others are not searched, and every answer is still that of brute force."""

from random import Random

import duckdb
import pytest

import sqlmine
from tests import oracle
from tests.examples import for_random_examples, shortcuts_from
from tests.helpers import LINES, assert_same_levels, assert_same_rows, dicts, lines, records, run
from tests.oracle.tables import implying_baskets

TREE = records("child parent", ("a", "first"), ("b", "first"), ("g", "second"), ("d", "second"), ("first", "all"))
# Here a implies b and c, d and e are twins, f and g together imply h, and every basket holds z.
ROWS = lines("abcdefghz abcdefghz abcdez abcfz bcdegz bfghz cdefz cgz defghz abcgz bz hz")
QUESTIONS = {
    "all": ("itemsets", {"measures": "all"}),
    "closed": ("itemsets", {"only": "closed"}),
    "maximal": ("itemsets", {"only": "maximal"}),
    "generators": ("itemsets", {"only": "generators"}),
    "short": ("itemsets", {"max_len": 4}),
    "short closed": ("itemsets", {"only": "closed", "max_len": 4}),
    "short maximal": ("itemsets", {"only": "maximal", "max_len": 4}),
    "containing": ("itemsets", {"containing": ["a", "e"], "only": "generators"}),
    "taxonomy": ("itemsets", {"taxonomy": TREE, "child": "child", "parent": "parent", "only": "closed"}),
    "absent": ("itemsets", {"max_absent": 1, "max_len": 4}),
    "depth": ("itemsets", {"traversal": "depth", "value": "basket"}),
    "top": ("itemsets", {"top": 3, "containing": ["a"]}),
    "rules": ("rules", {"min_confidence": 0.9, "max_len": 4, "non_redundant": True}),
    "consequent": ("rules", {"consequent": ["a", "f"], "min_confidence": 0.9}),
    "both sides": ("rules", {"antecedent": ["a", "d", "z"], "consequent": ["b", "e", "z"]}),
}


def assert_implies(db, question, fewest):
    command, options = QUESTIONS[question]
    options = LINES | options | {"min_count": 2}
    expected = oracle.mine(command, ROWS, **options)
    with shortcuts_from(fewest):
        result = run(db, command, ROWS, **options)
    assert expected.rows
    assert_same_rows(dicts(result), expected.rows)
    if not options.keys() & {"antecedent", "consequent"}:
        assert_same_levels(result.summary, expected, shortest=2)
    return {each.level: each.implied for each in result.summary.levels if each.implied}


@pytest.mark.parametrize("question", QUESTIONS)
def test_items_are_implied_whatever_is_asked(db, question):
    assert assert_implies(db, question, 0)


def test_items_may_be_implied_from_a_later_level_on(db):
    assert min(assert_implies(db, "all", 0)) == 3
    assert min(assert_implies(db, "all", 50)) == 4  # there are 36 pairs


@pytest.mark.parametrize(
    "options", [{}, {"containing": ["d"]}, {"max_len": 3}, {"max_len": 6}, {"max_absent": 1, "max_len": 4}], ids=str
)
def test_top_takes_the_first_of_the_ties(duck, options):
    def check(rng):
        items = rng.sample("abcdefgh", 8)
        baskets = [[*basket, *items[3:]] for basket in implying_baskets(rng, items[:3], 5)] + [items[:2], items[2:3]]
        rows, best = rng.shrinkable(lines(baskets)), LINES | options | {"min_count": 2, "top": rng.randint(1, 9)}
        assert_same_rows(dicts(run(duck, "itemsets", rows, **best)), oracle.mine("itemsets", rows, **best).rows)

    for_random_examples(duck, f"ties {options}", check, duckdb=4)


def test_implied_itemsets_count_towards_the_default_threshold(db):
    rows = lines([[*basket, "z"] for basket in implying_baskets(Random(2), "abcdefghijk", 60)])
    expected = oracle.mine("itemsets", rows, **LINES)
    with shortcuts_from(0):
        result = run(db, "itemsets", rows, **LINES)
    assert [result.summary.min_count] == expected.min_counts != [2]
    assert any(each.implied for each in result.summary.levels)
    assert_same_rows(dicts(result), expected.rows)
    assert_same_levels(result.summary, expected)


def test_a_connection_that_sorts_downwards_gives_the_same_rows():
    def rows(order):
        connection = duckdb.connect(config={"default_order": order})
        connection.execute("create table sales as select a.range tid, b.range item from range(9) a, range(5) b")
        connection.execute("delete from sales where tid * item % 7 = 3")
        given = {"basket": "tid", "item": "item", "min_count": 2, "containing": [3], "measures": "chi_square"}
        return [list(command(connection, "sales", **given)) for command in (sqlmine.itemsets, sqlmine.rules)]

    assert rows("desc") == rows("asc") != [[], []]
