"""The lecture's worked examples. The oracle has to get them right too."""

import duckdb
import pytest

import sqlmine
from tests import oracle
from tests.helpers import LECTURE, LINES, assert_has, by_rule, counts, dicts, lecture, run

CLOTHES = LINES | {"taxonomy": lecture("clothes_taxonomy"), "child": "child", "parent": "parent", "min_count": 2}
PEOPLE = {"attributes": ["age", "status", "cars"], "bins": ["age=20,25,30,35,40"], "min_count": 2}


def check_five_baskets(mine):
    rows, options = lecture("five_baskets"), LINES | {"min_count": 2}
    frequent = counts(mine("itemsets", rows, **options))
    assert len(frequent) == 13
    assert frequent.items() >= {"milk": 5, "milk + yogurt": 4, "eggs + milk": 2, "cheese": 2}.items()
    assert len(mine("itemsets", rows, **options, only="closed")) == 5
    maximal = counts(mine("itemsets", rows, **options, only="maximal"))
    assert set(maximal) == {"bread + milk", "cheese + milk + yogurt", "eggs + milk + yogurt"}
    rules = by_rule(mine("rules", rows, **options, min_confidence=0.5, measures="all"))
    assert len(rules) == 19
    assert_has(
        rules["yogurt -> eggs"],
        lift=1.25,
        phi=0.408248,
        chi_square=0.833333,
        cosine=0.707107,
        collective_strength=1.909091,
        p_value=0.6,
    )


def check_letters(mine):
    rules = by_rule(mine("rules", lecture("letters"), **LINES, min_support="50%", min_confidence=0.5))
    assert list(rules) == ["C -> A", "A -> C"]
    assert_has(rules["A -> C"], support=0.5, confidence=2 / 3, lift=4 / 3)
    assert_has(rules["C -> A"], support=0.5, confidence=1, lift=4 / 3)


def check_digits(mine):
    itemsets = mine("itemsets", lecture("digits"), **LINES, min_count=2, measures="all")
    singles, pairs = {"1": 2, "2": 3, "3": 3, "5": 3}, {"1 + 3": 2, "2 + 3": 2, "2 + 5": 3, "3 + 5": 2}
    assert counts(itemsets) == singles | pairs | {"2 + 3 + 5": 2}
    [triple] = [row for row in itemsets if row["items"] == [2, 3, 5]]
    assert_has(triple, interest_ratio=32 / 27, jaccard=0.5, chi_square=5.481481, collective_strength=9 / 7)


def check_clothes(mine):
    frequent = counts(mine("itemsets", lecture("clothes"), **CLOTHES))
    assert len(frequent) == 10
    assert frequent.items() >= {"clothes": 4, "footwear": 4, "clothes + footwear": 2}.items()
    rules = by_rule(mine("rules", lecture("clothes"), **CLOTHES, min_confidence=0.5))
    assert len(rules) == 8
    assert_has(rules["footwear -> clothes"], confidence=0.5, lift=0.75)
    assert_has(rules["sport footwear -> clothes"], confidence=1, lift=1.5)
    assert "outerwear -> sport footwear" in rules
    assert mine("rules", lecture("clothes"), **LINES, min_count=2) == []


def check_closed_and_maximal_clothes(mine):
    assert len(mine("itemsets", lecture("clothes"), **CLOTHES, only="closed")) == 9
    assert len(mine("itemsets", lecture("clothes"), **CLOTHES, only="maximal")) == 6


def check_people(mine):
    itemsets = mine("itemsets", lecture("people"), **PEOPLE)
    assert len(itemsets) == 14
    assert counts(row for row in itemsets if row["length"] == 1) == {
        "age=20..29": 3,
        "age=30..39": 2,
        "status=married": 3,
        "status=single": 2,
        "cars=0..1": 3,
        "cars=2": 2,
    }
    rules = by_rule(mine("rules", lecture("people"), **PEOPLE))
    assert_has(rules["age=20..29 -> cars=0..1"], support=0.6, confidence=1, lift=5 / 3)
    assert_has(rules["age=30..39 + status=married -> cars=2"], support=0.4, confidence=1, lift=2.5)


def check_number_of_rules(mine):
    rules = mine("rules", lecture("eight_items"), **LINES, min_count=1)
    assert len(rules) == len(by_rule(rules)) == 3**8 - 2**9 + 1 == 6050


EXAMPLES = [
    check_five_baskets,
    check_letters,
    check_digits,
    check_clothes,
    check_closed_and_maximal_clothes,
    check_people,
    check_number_of_rules,
]


@pytest.mark.parametrize("check", EXAMPLES)
def test_worked_example(db, check):
    check(lambda command, rows, **options: dicts(run(db, command, rows, **options)))


@pytest.mark.parametrize("check", EXAMPLES)
def test_the_oracle_gets_the_worked_example(check):
    def mine(command, rows, **options):
        if "bins" in options:  # the oracle has no default bins
            options["bins"] = [*options["bins"], "cars=0,1,2,3"]
        return oracle.mine(command, rows, **options).rows

    check(mine)


def levels_of(result):
    return {level.level: level for level in result.summary.levels}


def test_the_levels_of_the_digits(db):
    levels = levels_of(run(db, "itemsets", lecture("digits"), **LINES, min_count=2))
    assert levels[1].frequent == 4
    assert (levels[2].candidates, levels[2].frequent) == (6, 4)
    assert (levels[3].candidates, levels[3].frequent) == (1, 1)


def test_the_join_gives_two_candidates_and_the_prune_leaves_one(db):
    # The one-item baskets make all items equally common, so that an order by count is the lecture's order too.
    levels = levels_of(run(db, "itemsets", lecture("join_and_prune"), **LINES, min_count=1))
    assert levels[3].frequent == 5
    assert (levels[4].joined, levels[4].candidates, levels[4].frequent) == (2, 1, 0)


def test_the_kept_steps_are_the_lectures_tables():
    with duckdb.connect() as connection:
        connection.read_csv(str(LECTURE / "join_and_prune.csv")).create("lines")
        sqlmine.itemsets(connection, "lines", **LINES, min_count=1, keep_steps="steps")
        frequent = connection.sql("select item_1, item_2, item_3 from steps.f3").fetchall()
        candidates = connection.sql("select item_1, item_2, item_3, item_4 from steps.c4").fetchall()
    assert sorted("".join(sorted(map(str, row))) for row in frequent) == ["123", "124", "134", "135", "234"]
    assert ["".join(sorted(map(str, row))) for row in candidates] == ["1234"]


def test_the_examples_are_mined_straight_from_their_files():
    taxonomy = {"taxonomy": str(LECTURE / "clothes_taxonomy.csv")}
    assert len(sqlmine.itemsets(str(LECTURE / "five_baskets.csv"), **LINES, min_count=2)) == 13
    assert len(sqlmine.itemsets(str(LECTURE / "clothes.csv"), **(CLOTHES | taxonomy))) == 10
    assert len(sqlmine.itemsets(str(LECTURE / "people.csv"), **(PEOPLE | {"attributes": "*"}))) == 14
