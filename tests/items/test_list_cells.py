"""A cell that is a list, however it is written, gives its items; and one-hot cells give those that are present."""

import json
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import sqlmine
from tests import oracle
from tests.helpers import counts, dicts, lines

EXPECTED = {"tea": 2, "jam": 1, "jam + tea": 1}
RECORDS = [[{"sku": "tea", "qty": 1}, {"sku": "jam", "qty": 2}], [{"sku": "tea", "qty": 1}], []]


def mine(db, cells, **options):
    table = db.table({"cell": "varchar"}, [(cell,) for cell in cells])
    return sqlmine.itemsets(db.database, table, **{"item_list": "cell", "min_count": 1} | options)


@pytest.mark.parametrize(
    "cells",
    [
        ["{tea,jam}", "{tea}", "{}"],
        ['{"tea",jam,NULL}', " { tea } ", None],
        ["['tea', 'jam']", "['tea', None, nan]", "[]"],
        ['["tea","jam"]', '[ "tea", null ]', "null"],
        ["[tea, jam]", "[tea]", ""],
        ["frozenset({'tea', 'jam'})", "frozenset({'tea'})", "frozenset()"],
        ["{'tea', 'jam'}", "{'tea'}", "set()"],
        ["('tea', 'jam')", "('tea',)", "()"],
        ["['tea'\n 'jam']", "['tea']", "nan"],
        ["[np.str_('tea'), np.str_('jam')]", "[np.str_('tea')]", "[]"],
        ['c("tea", "jam", NA)', "tea", "character(0)"],
        ["tea, jam", "tea", ""],
    ],
    ids=lambda cells: cells[0],
)
def test_lists_as_programs_write_them(db, cells):
    result = mine(db, cells)
    assert (counts(dicts(result)), result.summary.baskets) == (EXPECTED, 3)


@pytest.mark.spark_too
def test_quotes_and_escapes_are_undone(db):
    items = ["it's", 'say "hi"', "both '\"", "salt, sea", "[x]", "café", "a\\x41", "no\xa0break", "None", "牛奶"]
    cells = [repr(items), json.dumps(items), "[np.str_('a, b'), np.int64(7)]", "[1  2]"]
    expected = dict.fromkeys(items, 2) | dict.fromkeys(["a, b", "7", "1", "2"], 1)
    assert counts(dicts(mine(db, cells, max_len=1))) == expected


ITEMS = st.text("ab ,'\"\\[]{}()é\t", min_size=1, max_size=5)


@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(ITEMS, max_size=3), min_size=1, max_size=4))
@example([["({", "})"], ["c("]])
@pytest.mark.parametrize(
    "write", [repr, json.dumps, lambda items: repr(frozenset(items)), lambda items: repr(tuple(items))]
)
def test_any_baskets_are_read_back_from_text(duck, write, baskets):
    expected = oracle.mine("itemsets", lines(baskets), basket="basket", item="item", min_count=1).rows
    assert counts(dicts(mine(duck, map(write, baskets)))) == counts(expected)


def test_a_separator_holds_inside_brackets(db):
    assert counts(dicts(mine(db, ["{tea;jam}", "{tea}"], separator=";"))) == EXPECTED


def test_brackets_in_plain_text_are_part_of_an_item(db):
    found = counts(dicts(mine(db, ["[new] tea,(sale)", "(sale)", "[x]"], max_len=1)))
    assert found == {"(sale)": 2, "[new] tea": 1, "[x]": 1}


def test_a_broken_cell_among_lists_is_named(db):
    cells = ["['tea', 'jam']", "['tea']", "['tea', 'ja"]
    with pytest.raises(sqlmine.InputError, match=re.escape(cells[-1]) + ".*--separator ,"):
        mine(db, cells)
    assert counts(dicts(mine(db, cells, separator=",")))["['tea'"] == 2


@pytest.mark.spark_too
@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["{'tea': 1, 'jam': 2}", "{'tea': 1}"], "records or maps"),
        (["c(1, 2)", "1:3"], "shorthand 1:3"),
        (["tea;jam", "tea"], "--separator ';'"),
    ],
)
def test_cells_that_would_give_wrong_items_are_refused(db, cells, words):
    with pytest.raises(sqlmine.InputError, match=words):
        mine(db, cells)


def test_a_record_is_no_item(duck):
    for cell in "{tea: 1}", "map {'tea': 1}":
        for shape in {"basket": "b", "item": "i"}, {"item_list": "i"}:
            with pytest.raises(sqlmine.InputError, match="records or maps"):
                sqlmine.itemsets(duck.database, query=f"select 1 as b, {cell} as i", **shape)


def test_a_date_is_no_quantity(db):
    table = db.table({"tea": "varchar", "day": "varchar"}, [("1,234.5", "01.02.2024"), ("\\N", "01.02.2024")])
    with pytest.raises(sqlmine.InputError, match="'day' holds '01.02.2024'"):
        sqlmine.itemsets(db.database, table, one_hot="*")
    assert counts(dicts(sqlmine.itemsets(db.database, table, one_hot="tea", min_count=1))) == {"tea": 1}


@pytest.fixture(params=["records", "JSON text"])
def orders(db, request):
    """A query whose column `lines` holds RECORDS."""
    table = db.table({"lines": "varchar"}, [(json.dumps(each),) for each in RECORDS])
    if request.param == "JSON text":
        return f"select * from {table}"
    if db.name == "postgres":
        db.rows(f"create type {table}_line as (sku text, qty integer)")
    typed = {
        "duckdb": "lines::json::struct(sku varchar, qty integer)[]",
        "postgres": f"array(select line from json_populate_recordset(null::{table}_line, lines::json) as line)",
        "spark": "from_json(lines, 'array<struct<sku string, qty int>>')",
    }
    return f"select {typed[db.name]} as lines from {table}"


@pytest.mark.spark_too
def test_a_field_of_a_list_of_records(db, orders):
    with pytest.raises(sqlmine.InputError, match=r"--item-list lines\.sku$"):
        sqlmine.itemsets(db.database, query=orders, item_list="lines")
    result = sqlmine.itemsets(db.database, query=orders, item_list="lines.SKU", min_count=1)
    assert (counts(dicts(result)), result.summary.baskets) == (EXPECTED, 3)


def test_a_missing_field_is_named_with_the_nearest(db, orders):
    with pytest.raises(sqlmine.InputError, match="no field 'skus'. Did you mean 'sku'"):
        sqlmine.itemsets(db.database, query=orders, item_list="lines.skus")


def test_a_field_keeps_its_type_and_may_be_nested(duck):
    query = "select [{product: {id: 7}}, {product: {id: 10}}] as lines"
    result = sqlmine.itemsets(duck.database, query=query, item_list="lines.product.id", min_count=1, only="maximal")
    assert result[0].items == [7, 10]
    with pytest.raises(sqlmine.InputError, match="Did you mean 'product.id'"):
        sqlmine.itemsets(duck.database, query=query, item_list="lines.product")


@pytest.mark.spark_too
def test_one_hot_cells_are_present_only_above_zero(db):
    columns = {"tea": "double", "jam": "varchar", "oil": "integer"}
    table = db.table(columns, [(1.0, "1.0", -1), (0.5, "NaN", 0), (float("nan"), "-2", None), (-0.5, "?", 0)])
    result = sqlmine.itemsets(db.database, table, one_hot="*", min_count=1)
    assert counts(dicts(result)) == EXPECTED
    assert "Took 3 negative cells as absent." in result.summary.notes
