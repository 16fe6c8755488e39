"""Small inputs that other miners get wrong, and requests that have to be refused."""

import csv
import datetime
import json
import math
from decimal import Decimal

import duckdb
import numpy
import pyarrow
import pyarrow.parquet
import pytest

import sqlmine
from tests import oracle
from tests.helpers import LINES, D, assert_has, by_rule, counts, dicts, lines, records, run, store

ITEMSET_COLUMNS = "items length count support total_baskets"
RULE_COLUMNS = "antecedent consequent count support confidence lift antecedent_count consequent_count total_baskets"
ODD_ITEMS = sorted(["salt, sea", 'say "hi"', "it's", "{{ x }}", "牛奶", "100%s", "back\\slash", "${x}"])
FORTY_ITEM_TWINS = lines([range(40)] * 2)
WITH_NULLS = records("basket item", (1, "a"), (1, "b"), (2, "a"), (2, None), (3, None), (None, "a"))
EDGES = {"child": "child", "parent": "parent"}


def check_support_is_compared_exactly(mine):
    found = mine("itemsets", lines("ab " * 7 + "c " * 93), **LINES, min_support=0.07)
    assert counts(found) == {"c": 93, "a": 7, "b": 7, "a + b": 7}


def check_confidence_is_inclusive(mine):
    found = mine("rules", lines("ab ab ab a c"), **LINES, min_count=2, min_confidence=0.75)
    assert set(by_rule(found)) == {"a -> b", "b -> a"}


def check_a_repeated_item_counts_once(mine):
    assert counts(mine("itemsets", lines("abb ab a"), **LINES, min_count=1)) == {"a": 3, "b": 2, "a + b": 2}


def check_a_null_item_keeps_its_basket_and_a_null_basket_is_skipped(mine):
    rule = by_rule(mine("rules", WITH_NULLS, **LINES, min_count=1))["a -> b"]
    assert_has(rule, total_baskets=3, antecedent_count=2, consequent_count=1, lift=1.5)


def check_a_consequent_may_hold_several_items(mine):
    rules = by_rule(mine("rules", lines(D), **LINES, min_count=2, min_confidence=0.5))
    assert len(rules) == 12
    assert "a -> b + c" in rules
    assert len(mine("rules", lines(D), **LINES, min_count=2, min_confidence=0.5, max_consequent=1)) == 9


def check_there_is_no_hidden_cap_on_length(mine):
    assert len(mine("itemsets", lines([range(12)] * 2), **LINES, min_count=2)) == 4095


def check_long_twin_baskets_are_mined_with_a_length_limit(mine):
    assert len(mine("itemsets", FORTY_ITEM_TWINS, **LINES, min_count=2, max_len=2)) == 820
    assert len(mine("rules", FORTY_ITEM_TWINS, **LINES, min_count=2, max_len=2)) == 1560


def check_an_item_in_every_basket_is_reported(mine):
    assert counts(mine("itemsets", lines("ab ab a"), **LINES, min_count=2)) == {"a": 3, "b": 2, "a + b": 2}


def check_a_basket_with_no_frequent_item_counts(mine):
    rule = by_rule(mine("rules", lines("ab ab x y"), **LINES, min_count=2))["a -> b"]
    assert_has(rule, total_baskets=4, support=0.5, lift=2)


def check_conviction_is_infinite_or_null(mine):
    def conviction(baskets):
        rules = mine("rules", lines(baskets), **LINES, min_count=2, measures=["conviction"])
        return by_rule(rules)["a -> b"]["conviction"]

    assert conviction("ab ab b c") == math.inf
    assert conviction("ab ab b") is None


def check_equal_values_of_two_attributes_stay_apart(mine):
    found = mine("itemsets", records("p q", "yn", "ny"), attributes=["p", "q"], min_count=1, max_len=1)
    assert counts(found) == {"p=n": 1, "p=y": 1, "q=n": 1, "q=y": 1}


def check_a_name_under_two_parents_credits_only_its_own(mine):
    taxonomy = records("sku type department", ("a", "MISC", "food"), ("b", "MISC", "garden"))
    found = mine("itemsets", lines("a a b"), **LINES, min_count=1, taxonomy=taxonomy, levels=list(taxonomy[0]))
    assert counts(found) == {"type=MISC": 3, "a": 2, "department=food": 2, "b": 1, "department=garden": 1}


def check_no_rule_leads_from_an_item_to_its_ancestor(mine):
    rows = lines([["cola", "tea", "bun"], ["tea", "bun"], ["cola"], ["soap"]])
    taxonomy = records("child parent", ("cola", "drinks"), ("tea", "drinks"), ("bun", "bakery"))
    options = LINES | EDGES | {"taxonomy": taxonomy, "min_count": 1}
    assert counts(mine("itemsets", rows, **options)).items() >= {"drinks": 3, "soap": 1}.items()
    rules = by_rule(mine("rules", rows, **options))
    assert "cola -> bakery" in rules
    assert "cola -> drinks" not in rules


def check_a_negative_rule(mine):
    rules = by_rule(mine("rules", lines("t t tc c c"), **LINES, min_count=2, max_absent=1))
    assert_has(rules["t -> not c"], count=2, confidence=2 / 3, lift=5 / 3)


def check_a_given_consequent(mine):
    found = mine("rules", lines(D), **LINES, min_count=2, min_confidence=0.5, consequent=["c"])
    assert set(by_rule(found)) == {"a -> c", "b -> c", "a + b -> c"}


def check_narrowing_keeps_the_counts_of_the_whole_data(mine):
    rules = by_rule(mine("rules", lines("xa xa a a a b"), **LINES, min_count=2, containing=["x"]))
    assert_has(rules["a -> x"], confidence=0.4, total_baskets=6)


def check_a_tie_makes_the_longer_rule_redundant(mine):
    rules = by_rule(mine("rules", lines("abc abc ac ac b"), **LINES, min_count=2, min_confidence=1, non_redundant=True))
    assert set(rules) == {"a -> c", "c -> a"}


def check_basket_numbers_may_restart_in_each_group(mine):
    stores = {"north": "ab ab c", "south": "ac ac b"}
    rows = [{"store": name} | line for name, baskets in stores.items() for line in lines(baskets)]
    rules = mine("rules", rows, **LINES, by=["store"], min_count=2, min_confidence=0.8)
    assert [(name, rule["store"], rule["lift"]) for name, rule in by_rule(rules).items()] == [
        ("a -> b", "north", 1.5),
        ("b -> a", "north", 1.5),
        ("a -> c", "south", 1.5),
        ("c -> a", "south", 1.5),
    ]


def check_a_repeated_line_adds_value_but_no_count(mine):
    sold = [(1, "a", 2), (1, "a", 2), (1, "b", 5), (1, "c", 9), (2, "a", 2), (2, "b", 10), (3, "a", 2)]
    rules = by_rule(mine("rules", records("basket item amount", *sold), **LINES, min_count=2, value="amount"))
    assert_has(rules["a -> b"], count=2, value=21, basket_value=30)


def check_an_item_has_its_commonest_label(mine):
    sold = [(1, 7, "TEA?"), (2, 7, "tea"), (3, 7, "tea"), (4, 7, "wet tea"), (1, 10, "bun"), (2, 10, "bun")]
    found = mine("itemsets", records("basket item name", *sold), **LINES, min_count=2, label="name", containing=["bun"])
    assert [(row["items"], row["labels"]) for row in found] == [([7, 10], ["tea", "bun"]), ([10], ["bun"])]


CASES = [check for name, check in list(globals().items()) if name.startswith("check_")]


@pytest.mark.parametrize("check", CASES)
def test_case(db, check):
    check(lambda command, rows, **options: dicts(run(db, command, rows, **options)))


@pytest.mark.parametrize("check", CASES)
def test_the_oracle_gets_the_case(check):
    check(lambda command, rows, **options: oracle.mine(command, rows, **options).rows)


def test_the_summary_counts_baskets_and_items_without_the_nulls(db):
    summary = run(db, "itemsets", WITH_NULLS, **LINES, min_count=1).summary
    assert (summary.baskets, summary.items, summary.min_count, summary.rows) == (3, 2, 1, 3)


def test_keys_in_a_text_file_stay_text(tmp_path):
    path = tmp_path / "lines.csv"
    path.write_text("basket,item\n01,007\n1,7\n1,007\n")
    result = sqlmine.itemsets(str(path), **LINES, min_count=1)
    assert counts(dicts(result)) == {"007": 2, "7": 1, "007 + 7": 1}
    assert result.summary.baskets == 2


@pytest.mark.spark_too
def test_odd_items_and_column_names_are_mined_and_stored_unchanged(db):
    rows = [{"group": line["basket"], 'a"b': line["item"]} for line in lines([ODD_ITEMS[:4], ODD_ITEMS[4:]])]
    into = db.name_for_table()
    run(db, "itemsets", rows, basket="group", item='a"b', min_count=1, containing=ODD_ITEMS, into=into)
    stored = sorted(list(items) for (items,) in db.rows(f"select items from {into} where length = 4"))
    assert stored == [ODD_ITEMS[:4], ODD_ITEMS[4:]]


def test_odd_items_from_an_oddly_named_table_are_exported_unchanged(tmp_path):
    with duckdb.connect() as connection:
        connection.execute('create table "order lines" as select 1 as "group", unnest(?) as "a""b"', [ODD_ITEMS])
        result = sqlmine.itemsets(connection, "order lines", basket="group", item='a"b', min_count=1, only="maximal")
        for extension in ("csv", "jsonl", "parquet"):
            result.save(str(tmp_path / f"result.{extension}"))
    with open(tmp_path / "result.csv", newline="", encoding="utf-8") as file:
        assert [json.loads(row["items"]) for row in csv.DictReader(file)] == [ODD_ITEMS]
    assert json.loads((tmp_path / "result.jsonl").read_bytes())["items"] == ODD_ITEMS
    assert pyarrow.parquet.read_table(tmp_path / "result.parquet")["items"].to_pylist() == [ODD_ITEMS]


@pytest.mark.parametrize("baskets", ["a b c", ""], ids=["nothing frequent", "no rows"])
@pytest.mark.parametrize(
    ("command", "columns"), [("itemsets", ITEMSET_COLUMNS), ("rules", RULE_COLUMNS)], ids=["itemsets", "rules"]
)
def test_an_empty_result_has_its_columns_and_a_hint(db, command, columns, baskets):
    result = run(db, command, lines(baskets), {"basket": "integer", "item": "varchar"}, **LINES, min_support="50%")
    assert (len(result), list(result), result.columns) == (0, [], columns.split())
    assert result.summary.hint


def test_group_columns_come_first(db):
    rows = [line | {"year": 2024, "store": None} for line in lines("ab ab")]
    result = run(db, "rules", rows, **LINES, by=["year", "store"], min_count=2)
    assert result.columns == ["year", "store", *RULE_COLUMNS.split()]
    assert [(row.year, row.store, row.count) for row in result] == [(2024, None, 2)] * 2


@pytest.mark.parametrize("command", ["itemsets", "rules"])
def test_long_twin_baskets_are_refused_with_a_way_out(db, command):
    with pytest.raises(sqlmine.LimitError, match="max.len"):
        run(db, command, FORTY_ITEM_TWINS, **LINES, min_count=2)


@pytest.mark.parametrize("only", ["closed", "maximal"])
def test_long_twin_baskets_have_one_closed_and_maximal_itemset(db, only):
    result = run(db, "itemsets", FORTY_ITEM_TWINS, **LINES, min_count=2, only=only)
    assert [(row.items, row.count) for row in result] == [(list(range(40)), 2)]


def test_twin_baskets_with_many_ancestors_are_not_refused(duck):
    levels = ["sku", "kind", "category", "department"]
    taxonomy = [dict.fromkeys(levels, product) for product in "abcdefg"]
    result = run(duck, "itemsets", lines("abcdefg abcdefg"), **LINES, min_count=2, taxonomy=taxonomy, levels=levels)
    assert len(result) == 78_124


@pytest.mark.parametrize(("command", "size"), [("itemsets", 7), ("rules", 12)])
def test_max_rows_refuses_and_never_cuts(db, command, size):
    assert len(run(db, command, lines(D), **LINES, min_count=2, max_rows=size)) == size
    with pytest.raises(sqlmine.LimitError):
        run(db, command, lines(D), **LINES, min_count=2, max_rows=size - 1)


def test_products_of_large_counts_do_not_overflow(db):
    kinds = store(db, lines("ab ab ab ab ab a b c c c"))
    hundred = db.table({"n": "integer"}, [(n,) for n in range(100)])
    query = f"select basket * 10000 + x.n * 100 + y.n as basket, item from {kinds}, {hundred} as x, {hundred} as y"
    result = sqlmine.rules(db.database, query=query, **LINES, min_count=2, measures="all")
    assert_has(by_rule(dicts(result))["a -> b"], count=50_000, lift=25 / 18, chi_square=306_250 / 9, p_value=0)


def test_a_value_that_fills_a_quantile_has_a_bin_of_its_own(db):
    rows = [{"x": x} for x in [0, 0, 0, 0, 0, 0, 5, 9, None]]
    result = run(db, "itemsets", rows, attributes=["x"], bins=["x=quantile:4"], min_count=1)
    found = counts(dicts(result))
    assert found["x=0"] == 6
    assert (sum(found.values()), result.summary.baskets) == (8, 9)


def test_overlapping_ranges_find_a_rule_in_the_middle(db):
    rows = records("age buys", (10, "no"), (20, "yes"), (30, "yes"), (40, "no"))
    result = run(db, "rules", rows, attributes=["age", "buys"], min_count=2, merge="overlapping")
    assert_has(by_rule(dicts(result))["age=20..30 -> buys=yes"], count=2, confidence=1)


@pytest.mark.slow
def test_independent_items_give_no_significant_rule():
    trial, basket, item = numpy.nonzero(numpy.random.default_rng(0).integers(0, 10, (100, 2000, 100), "int8") == 0)
    noise = pyarrow.table({"trial": trial, "basket": basket, "item": item})
    options = LINES | {"by": ["trial"], "min_support": "1%", "min_lift": 1.7}
    assert len({row.trial for row in sqlmine.rules(noise, **options)}) > 50
    assert len({row.trial for row in sqlmine.rules(noise, **options, significance=0.05)}) <= 5


def test_labels_may_come_from_another_table(db):
    names = store(db, records("item name", ("a", "tea"), ("b", "bun"), ("c", "jam"), ("z", "unsold")))
    result = run(db, "rules", lines("ab ab c"), **LINES, min_count=2, label="name", labels=names, consequent=["bun"])
    assert [(row.antecedent, row.antecedent_labels, row.consequent_labels) for row in result] == [
        (["a"], ["tea"], ["bun"])
    ]


def test_value_is_exact_beyond_the_digits_of_a_double(db):
    rows = records("basket item amount", (1, "a", Decimal("1234567890123456.78")), (2, "a", Decimal("0.01")))
    columns = {"basket": "integer", "item": "varchar", "amount": "decimal(18,2)"}
    [row] = run(db, "itemsets", rows, columns, **LINES, min_count=1, value="amount")
    assert row.value == row.basket_value == Decimal("1234567890123456.79")


def test_a_cycle_in_the_taxonomy_is_shown(db):
    taxonomy = records("child parent", ("a", "hen"), ("hen", "egg"), ("egg", "chick"), ("chick", "hen"))
    with pytest.raises(sqlmine.InputError) as refusal:
        run(db, "itemsets", lines(D), **LINES, **EDGES, taxonomy=taxonomy, min_count=2)
    assert all(node in str(refusal.value) for node in ["hen", "egg", "chick"])


@pytest.mark.parametrize("option", ["antecedent", "consequent", "containing", "exclude"])
def test_an_unknown_item_is_refused_with_the_nearest(duck, option):
    with pytest.raises(sqlmine.InputError, match="yogurt"):
        run(duck, "rules", lines([["yogurt", "milk"]] * 2), **LINES, min_count=2, **{option: ["yoghurt"]})


def test_a_sample_that_is_too_small_is_refused(db):
    with pytest.raises(sqlmine.InputError, match="sample"):
        run(db, "itemsets", lines(D), **LINES, min_count=2, sample=0.1)


@pytest.mark.parametrize("only", ["closed", "maximal"])
def test_closed_and_maximal_are_not_judged_on_a_sample(duck, only):
    with pytest.raises(sqlmine.InputError, match="sample"):
        run(duck, "itemsets", lines("ab " * 500), **LINES, min_count=400, sample=0.5, only=only)


def test_of_two_directions_that_tie_the_more_confident_is_kept(db):
    [rule] = run(db, "rules", lines("ab ab a a a b c"), **LINES, min_count=2, one_per_itemset=True)
    assert (rule.antecedent, rule.confidence) == (["b"], 2 / 3)


def test_a_date_that_python_lacks_is_given_as_text(duck):
    table = duck.table({"basket": "integer", "item": "date"}, [(1, "infinity"), (1, "9999-12-31")])
    result = sqlmine.itemsets(duck.database, table, **LINES, min_count=1, only="maximal")
    assert result[0].items == [datetime.date.max, "infinity"]
    assert "9999-12-31, infinity" in repr(result)
