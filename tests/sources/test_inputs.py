"""Every kind of source and shape gives the same itemsets, and a wrong call is a clear error."""

import sys

import duckdb
import pandas
import polars
import pyarrow
import pytest

import sqlmine
from tests.helpers import LINES

BASKETS = [["a", "b", "c"], ["a", "b"], ["b"], []]
EXPECTED = {("a",): 2, ("b",): 3, ("a", "b"): 2}
COLUMNS = {"basket": [1, 1, 1, 2, 2, 3, 4], "item": ["a", "b", "c", "a", "b", "b", None]}


def check(result):
    assert {tuple(row.items): row.count for row in result} == EXPECTED
    assert result.summary.baskets == 4


@pytest.fixture
def lines(duck):
    return duck.table({"basket": "integer", "item": "varchar"}, zip(*COLUMNS.values(), strict=True))


@pytest.mark.parametrize(
    "make",
    [
        pandas.DataFrame,
        lambda columns: pandas.DataFrame(columns).astype({"item": "category"}),
        polars.DataFrame,
        pyarrow.table,
        lambda columns: pyarrow.table(columns).to_reader(),
        lambda columns: duckdb.from_arrow(pyarrow.table(columns)),
    ],
    ids=["pandas", "categorical", "polars", "arrow", "reader", "relation"],
)
def test_frames(make):
    check(sqlmine.itemsets(make(COLUMNS), **LINES, min_count=2))


@pytest.mark.parametrize("name", ["x.csv", "x.tsv", "x.csv.gz", "x.parquet", "x.json"])
def test_files(duck, lines, tmp_path, name):
    duck.rows(f"copy {lines} to '{tmp_path / name}'")
    check(sqlmine.itemsets(tmp_path / name, **LINES, min_count=2))
    check(
        sqlmine.itemsets(
            tmp_path / name, query="select basket as b, item from data", basket="B", item=" Item ", min_count=2
        )
    )


@pytest.mark.parametrize(
    ("columns", "rows", "shape"),
    [
        ({"l": "varchar[]"}, [(each,) for each in BASKETS], {"item_list": "l"}),
        ({"l": "varchar"}, [("a; b;c",), ("b;a;a",), ("b;",), (None,)], {"item_list": "l", "separator": ";"}),
        ({"l": "varchar"}, [("A, b! c",), ("b... a",), ("B",), ("?",)], {"words": "l"}),
        (dict.fromkeys("xyz", "varchar"), [(*each, None, "", None)[:3] for each in BASKETS], {"item": "*"}),
        (
            {"a": "boolean", "b": "integer", "c": "varchar"},
            [(True, 2, " Yes"), (True, 1, "n"), (False, 1, ""), (None, 0, None)],
            {"one_hot": "*"},
        ),
        (
            dict.fromkeys("abc", "varchar"),
            [["Sim" if item in each else "nao" for item in "abc"] for each in BASKETS],
            {"one_hot": ["a", "b", "c"], "present": "sim"},
        ),
    ],
    ids=["list", "split", "words", "cells", "one-hot", "present"],
)
def test_shapes_in_which_a_row_is_a_basket(db, columns, rows, shape):
    check(sqlmine.itemsets(db.database, db.table(columns, rows), **shape, min_count=2))


def test_a_column_s_collation_does_not_merge_items(duck):
    table = duck.table({"basket": "integer", "item": "varchar collate nocase"}, [(1, "a"), (1, "A")])
    assert [row.items for row in sqlmine.itemsets(duck.database, table, **LINES, min_count=1)] == [
        ["A"],
        ["A", "a"],
        ["a"],
    ]


def test_a_result_converts_and_shows_itself(duck, lines):
    result = sqlmine.itemsets(duck.database, lines, **LINES, min_count=2)
    assert (
        list(result.df()["count"]) == result.pl()["count"].to_list() == result.arrow()["count"].to_pylist() == [3, 2, 2]
    )
    assert "<td>a, b</td>" in result._repr_html_() and "a, b" in repr(result)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"basket": "baskets"}, "no column 'baskets'. Did you mean 'basket'"),
        ({"min_suport": 0.1}, "Did you mean 'min_support'"),
        ({"min_support": 0}, "above 0"),
        ({"min_support": float("nan")}, "takes a number"),
        ({"min_confidence": 50}, "write 50%"),
        ({"min_count": 2.5}, "whole number"),
        ({"where": "1 = 1; drop table x"}, "one expression"),
        ({"where": "true) union (select 1"}, "one expression"),
        ({"where": "select 1"}, "one expression"),
        ({"where": "nothing > 1"}, "nothing"),
        ({"value": "item"}, "must be a number"),
        ({"having": "phy > 1"}, "Did you mean 'phi'"),
        ({"having": "(select 1) > 0"}, "one row's measures"),
        ({"sort_by": "value"}, "needs --value"),
        ({"containing": "bb"}, "no item 'bb'. Did you mean 'b'"),
        ({"only": "closed"}, "no meaning for rules"),
        ({"seed": 1}, "--seed needs --sample"),
        ({"bins": "item=exact"}, "--bins needs --attributes"),
        ({"words": "item"}, "one shape"),
        ({"delimiter": ";"}, "for text files"),
        ({"threads": 1}, "on your own"),
        ({"replace": True}, "--replace needs"),
        ({"sample": 0.01, "min_count": 2}, "too small"),
    ],
)
def test_a_wrong_option_names_its_cause(duck, lines, options, words):
    with pytest.raises(sqlmine.InputError, match=words):
        sqlmine.rules(duck.database, lines, **LINES | options)


@pytest.mark.parametrize(
    "query",
    [
        "drop table x",
        "select 1; select 2",
        "copy x to 'y.csv'",
        "with gone as (delete from x returning *) select * from gone",
        "select 1 into y",
        "select from where",
    ],
)
def test_a_query_must_be_one_select(db, query):
    with pytest.raises(sqlmine.InputError, match="must be one SELECT"):
        sqlmine.rules(db.database, query=query, **LINES)


def test_zero_over_zero_passes_no_condition(db):
    table = db.table({"basket": "integer", "item": "varchar"}, [(1, "a"), (1, "b"), (2, "b")])
    rules = sqlmine.rules(db.database, table, **LINES, min_count=1, having="(lift - 1) / (1 - confidence) >= 0")
    assert [row.antecedent for row in rules] == [["b"]]


def test_profile_counts_what_each_support_keeps(db):
    rows = [(basket, item) for basket in range(20) for item in "abc"[: 1 + (basket < 10) + (basket < 2)]]
    result = sqlmine.profile(db.database, db.table({"basket": "integer", "item": "varchar"}, rows), **LINES)
    assert [tuple(row) for row in result] == [(0.5, 10, 2, 1), (0.2, 4, 2, 1), (0.1, 2, 3, 3)]
    sizes, commonest = result.sections
    assert (sizes.rows, commonest.rows[1]) == ([[1.6, 1, 1, 2, 3, 3]], ("b", 10, 0.5))
    assert result.summary.hint.endswith("--min-count 2")
    titles = [table.splitlines()[0] for table in repr(result).split("\n\n")]
    assert titles == ["Basket sizes", "Commonest items", "Frequent items and pairs, by minimum support"]


@pytest.mark.spark_too
def test_stored_rules_keep_their_labels_and_oddly_named_groups(db):
    columns = {"rule_id": "varchar", "basket": "integer", "item": "double", "name": "varchar"}
    table = db.table(columns, [("x", 1, 7.0, "tea"), ("x", 1, 8.0, "jam"), ("x", 2, 7.0, "tea")])
    options = {"by": "rule_id,RULE_ID", "label": "name", "antecedent": 7, "into": (rules := db.name_for_table())}
    sqlmine.rules(db.database, table, **LINES, min_count=1, **options)
    offers = sqlmine.recommend(db.database, table, rules=rules, where="basket = 2")
    assert [(row.rule_id, row.item, row.label) for row in offers] == [("x", 8.0, "jam")]
    assert sqlmine.evaluate(db.database, table, rules=rules)[0][:3] == ("x", [7.0], [8.0])
    assert [
        row.holds for row in sqlmine.baskets(db.database, table, rules=rules, antecedent="tea", consequent="jam")
    ] == [True, False]


def test_steps_towards_a_rule_do_not_count_as_rows(duck):
    table = duck.table(
        {"basket": "integer", "item": "integer"}, [(b, i) for b in range(32) for i in range(5) if b >> i & 1]
    )
    assert (
        len(
            sqlmine.rules(duck.database, table, **LINES, min_count=1, min_confidence=0.9, max_antecedent=2, max_rows=40)
        )
        == 0
    )


def test_an_unclear_one_hot_value_is_shown(db):
    with pytest.raises(sqlmine.InputError, match="'b' holds 'maybe'"):
        sqlmine.itemsets(db.database, db.table(dict.fromkeys("ab", "varchar"), [("y", "maybe")]), one_hot="*")


def test_a_missing_or_foreign_file_is_an_error_and_is_not_created(tmp_path):
    with pytest.raises(sqlmine.InputError, match="no file"):
        sqlmine.rules(tmp_path / "x.duckdb", "t", **LINES, into="r")
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "x.duckdb").write_text("not a database" * 1000)
    with pytest.raises(sqlmine.InputError, match="neither a DuckDB database"):
        sqlmine.rules(tmp_path / "x.duckdb", "t", **LINES)


def test_into_needs_a_database():
    with pytest.raises(sqlmine.InputError, match="--output"):
        sqlmine.rules(pyarrow.table(COLUMNS), **LINES, into="r")


@pytest.mark.parametrize(
    ("address", "package", "extra"), [("postgresql://", "psycopg", "postgres"), ("spark:local", "pyspark", "spark")]
)
def test_a_missing_extra_gives_its_install_command(monkeypatch, address, package, extra):
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(sqlmine.InputError, match=rf"pip install '.\[{extra}\]'"):
        sqlmine.rules(address, "t", **LINES)


@pytest.mark.spark_too
def test_an_item_with_a_no_break_space_finds_its_row_in_a_text_file(db, tmp_path):
    (file := tmp_path / "products.csv").write_text("item,kind\ngreen\xa0tea,drink\n", encoding="utf-8")
    table = db.table({"basket": "integer", "item": "varchar"}, [(1, "green\xa0tea"), (2, "green tea")])
    options = {"taxonomy": file, "levels": "item,kind", "labels": file, "label": "kind", "min_count": 1}
    found = {row.labels[0]: row.count for row in sqlmine.itemsets(db.database, table, **LINES, **options)}
    assert found == {"kind=drink": 2, "drink": 1}


def test_one_hot_columns_that_differ_in_case_can_be_named(tmp_path):
    (file := tmp_path / "flags.csv").write_text("Tea,tea,jam\n1,1,1\n0,1,1\n")
    result = sqlmine.itemsets(file, one_hot="Tea,tea", min_count=1, max_len=1, sql=tmp_path / "run.sql")
    assert [(row.items, row.count) for row in result] == [(["tea"], 2), (["Tea"], 1)]


def test_a_file_in_an_input_folder_is_never_overwritten(tmp_path):
    (file := tmp_path / "lines.csv").write_text("basket,item\n1,tea\n")
    with pytest.raises(sqlmine.InputError, match="is an input"):
        sqlmine.itemsets(tmp_path, **LINES, output=file, replace=True)
