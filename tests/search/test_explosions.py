"""Ordinary requests get an answer under a small memory limit, and a true explosion is refused."""

import math
from itertools import combinations
from random import Random

import pytest

import sqlmine
from sqlmine import LimitError
from sqlmine.patterns import no_threshold
from tests import oracle
from tests.helpers import LINES, assert_same_rows, dicts, lines

ITEMS = [f"i{number:02}" for number in range(30)]
TWINS = lines([ITEMS] * 5)
RAISED = "Too many patterns tie at the count that was found, so it was raised by one."


def mined(command, rows, **options):
    return getattr(sqlmine, command)(rows, **(options if "words" in options else LINES | options), memory_limit="1GB")


def among_others(copies):
    rng = Random(0)
    return lines([ITEMS] * copies + [rng.sample("abcdefghijklmnopqrst", 3) for _ in range(2000)])


@pytest.fixture
def few_rows_unasked(monkeypatch):
    monkeypatch.setattr(no_threshold, "ROWS_UNASKED", 20_000)


@pytest.mark.parametrize("threshold", [{}, {"min_count": 5}, {"max_len": 20}], ids=str)
def test_the_top_of_a_billion_ties(threshold):
    result = mined("itemsets", TWINS, top=5, **threshold)
    assert [(row.items, row.count) for row in result] == [(ITEMS[:length], 5) for length in range(1, 6)]


@pytest.mark.parametrize("only", ["closed", "maximal"])
@pytest.mark.parametrize("bound", [{}, {"max_len": 30}], ids=str)
def test_a_billion_itemsets_condense_to_one(only, bound):
    assert [(row.items, row.count) for row in mined("itemsets", TWINS, only=only, **bound)] == [(ITEMS, 5)]


def test_the_generators_of_a_billion_itemsets():
    assert [row.items for row in mined("itemsets", TWINS, only="generators")] == [[item] for item in ITEMS]


def test_the_length_is_capped_where_no_higher_count_gives_a_pattern():
    result = mined("itemsets", TWINS)
    assert "Too many patterns tie at the count that was found, so --max-len is 4." in result.summary.notes
    expected = [list(items) for length in range(1, 5) for items in combinations(ITEMS, length)]
    assert [row.items for row in result] == sorted(expected)


def test_the_length_is_capped_further_for_rules(few_rows_unasked):
    result = mined("rules", TWINS)
    assert "Too many patterns tie at the count that was found, so --max-len is 2." in result.summary.notes
    assert result.summary.rows == 2 * math.comb(30, 2)


@pytest.mark.parametrize("command", ["itemsets", "rules"])
def test_the_threshold_rises_past_the_ties(command):
    result = mined(command, rows := among_others(20))
    assert RAISED in result.summary.notes
    assert result.summary.min_count == 21
    assert_same_rows(dicts(result), oracle.mine(command, rows, **LINES, min_count=21).rows)


def test_the_words_of_long_texts():
    rng = Random(0)
    common, texts = ["tea", "jam", "bun", "egg", "oil"], [[a + b + "x" for a in "abcdefgh" for b in "abcdefghij"]] * 3
    texts += [rng.sample(common, 3) for _ in range(40)]
    result = mined("itemsets", [{"body": " ".join(text)} for text in texts], words="body")
    assert RAISED in result.summary.notes
    assert_same_rows(dicts(result), oracle.mine("itemsets", lines(texts), **LINES, min_count=4).rows)


@pytest.mark.parametrize("command", ["itemsets", "rules"])
def test_the_top_of_groups_of_which_one_explodes(command):
    plain = [row | {"store": "north"} for row in lines("abc ab ac b " * 12)]
    rows = plain + [row | {"store": "south"} for row in lines([ITEMS] * 12)]
    found = dicts(result := mined(command, rows, by="store", top=3))
    options = LINES | {"by": ["store"], "top": 3}
    assert_same_rows(found[:3], oracle.mine(command, plain, **options).rows)
    if command == "itemsets":
        assert [row["items"] for row in found[3:]] == [ITEMS[:1], ITEMS[:2], ITEMS[:3]]
    else:
        assert [(row["store"], row["count"]) for row in found[3:]] == [("south", 12)] * 3
        assert "so --max-len is 4." in str(result.summary)


def test_the_commonest_rules_among_too_many_ties_are_short(few_rows_unasked):
    capped = mined("rules", TWINS, top=2, sort_by="count")
    assert [row.count for row in capped] == [5, 5]
    assert "so --max-len is 2." in str(capped.summary)
    found = mined("rules", TWINS, top=2, sort_by="count", max_len=3, max_rows=10**6)
    assert [(row.antecedent, row.consequent) for row in found] == [(ITEMS[:1], ITEMS[1:2]), (ITEMS[:1], ITEMS[1:3])]


@pytest.mark.parametrize("command", ["itemsets", "rules"])
def test_a_threshold_that_was_given_is_never_changed(command):
    with pytest.raises(LimitError, match="more than 50,000,000"):
        mined(command, among_others(20), min_count=20)


def test_the_top_of_a_very_long_basket_that_repeats_is_short():
    result = mined("itemsets", lines([[f"i{number:03}" for number in range(300)]] * 2), top=2)
    assert [(row.items, row.count) for row in result] == [(["i000"], 2), (["i000", "i001"], 2)]
    assert "so --max-len is 2." in str(result.summary)


def test_the_top_at_a_count_of_one_is_short_beside_a_long_basket(few_rows_unasked):
    result = mined("rules", lines([ITEMS, "ab", "ab"]), top=3, sort_by="count")
    assert [row.count for row in result] == [2, 2, 1]


def test_groups_too_small_for_the_default_count_get_a_count_that_gives_rows():
    rows = [{"id": number, "item": item, "store": "north"} for number in range(5) for item in ("tea", "jam")]
    result = sqlmine.rules(rows, basket="id", item="item", by="store")
    assert len(result) == 0
    assert "--min-count 1" in result.summary.hint


def test_no_group_is_emptied_to_get_past_its_ties():
    baskets = [("north", ITEMS)] * 12 + [("south", ["tea", "jam"])] * 12
    rows = [{"id": number, "store": store, "items": items} for number, (store, items) in enumerate(baskets)]
    result = sqlmine.itemsets(rows, item_list="items", by="store")
    assert {row.store for row in result} == {"north", "south"}
    assert "The minimum count is from 10 to 12, by group." in result.summary.notes
