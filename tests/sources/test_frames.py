"""Baskets as Python holds them."""

from datetime import date, datetime

import numpy
import pandas
import polars
import pyarrow
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sqlmine
from tests import oracle
from tests.helpers import LINES, counts, dicts, lines

NAMES = ["Tea", "tea", "007", "7", "salt, sea"]


def flags(baskets):
    return {name: [name in basket for basket in baskets] for name in NAMES}


def sparse(baskets, dtype, fill):
    cells = {name: [1 if held else fill for held in column] for name, column in flags(baskets).items()}
    return pandas.DataFrame(cells).astype(pandas.SparseDtype(dtype, fill))


FORMS = {
    "lists": (list, {}),
    "sets": (lambda baskets: tuple(map(frozenset, baskets)), {}),
    "arrays": (lambda baskets: list(map(numpy.array, baskets)), {}),
    "pandas series": (lambda baskets: pandas.Series(map(set, baskets)), {}),
    "pandas sets": (lambda baskets: pandas.DataFrame({"held": map(set, baskets)}), {"item_list": "held"}),
    "polars sets": (
        lambda baskets: polars.DataFrame(polars.Series("held", list(map(set, baskets)), polars.Object)),
        {"item_list": "held"},
    ),
    "dicts": (lines, LINES),
    "pandas one-hot": (lambda baskets: pandas.DataFrame(flags(baskets)), {"one_hot": "*"}),
    "arrow one-hot": (lambda baskets: pyarrow.table(flags(baskets)), {"one_hot": "*"}),
    "sparse flags": (lambda baskets: sparse(baskets, bool, False), {"one_hot": "*"}),
    "sparse with NaN": (lambda baskets: sparse(baskets, float, numpy.nan), {"one_hot": NAMES}),
    "sparse, filtered": (lambda baskets: sparse(baskets, int, 0), {"one_hot": "*", "where": '"7" >= 0'}),
}


@settings(max_examples=5, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(NAMES), max_size=4), max_size=6).map(lambda more: [NAMES[:2], *more]))
@pytest.mark.parametrize("form", FORMS)
def test_any_baskets_are_read_back(form, baskets):
    make, shape = FORMS[form]
    result = sqlmine.itemsets(make(baskets), **shape, min_count=1)
    assert counts(dicts(result)) == counts(oracle.mine("itemsets", lines(baskets), **LINES, min_count=1).rows)
    assert result.summary.baskets == len(baskets)


def test_items_keep_their_type_unless_they_have_several():
    assert sqlmine.itemsets([[10, 7]], min_count=1, only="maximal")[0].items == [7, 10]
    assert sqlmine.itemsets([[85123, "85123A", None]], min_count=1, only="maximal")[0].items == ["85123", "85123A"]


@pytest.mark.parametrize(
    ("baskets", "expected"),
    [
        ([[1, "a"], [1.0, "1"]], {"1": 2, "a": 1}),
        ([[True, 2], [1, pandas.NA]], {"True": 1, "1": 1, "2": 1}),
        ([[date(2024, 1, 1), datetime(2024, 1, 1, 5)]], {"2024-01-01": 1, "2024-01-01 05:00:00": 1}),
    ],
)
def test_items_of_several_types_are_told_apart_by_their_text(baskets, expected):
    frame = pandas.DataFrame({"held": baskets}).explode("held").reset_index()
    for data, shape in (baskets, {}), (frame, {"basket": "index", "item": "held"}):
        assert counts(dicts(sqlmine.itemsets(data, **shape, min_count=1, max_len=1))) == expected


def test_each_field_of_order_lines_is_typed_by_itself():
    orders = [{"lines": [{"sku": "a", "qty": 1, "tags": [[1]]}, {"sku": 2, "qty": "2"}, None]}, {"lines": {"sku": 2}}]
    assert counts(dicts(sqlmine.itemsets(orders, item_list="lines.sku", min_count=1, max_len=1))) == {"a": 1, "2": 2}


def test_a_pandas_column_is_judged_on_all_its_values():
    frame = pandas.DataFrame({"basket": range(100_003), "item": [7] * 100_001 + ["7A", None]})
    assert counts(dicts(sqlmine.itemsets(frame, **LINES, min_count=1))) == {"7": 100_001, "7A": 1}


def test_a_wide_sparse_frame_keeps_its_groups_and_counts_its_negatives():
    cells = {
        item: pandas.arrays.SparseArray([+(item < 2), -(item == 2), +(item == 1)], fill_value=0) for item in range(5000)
    }
    frame = pandas.DataFrame(cells | {"store": ["a", "a", "b"]})
    result = sqlmine.itemsets(frame, one_hot="*", by="store", min_count=1, only="maximal")
    assert [(row.store, row.items, row.total_baskets) for row in result] == [("a", ["0", "1"], 2), ("b", ["1"], 1)]
    assert "Took 1 negative cell as absent." in result.summary.notes


def test_rules_from_lines_apply_to_a_list_of_baskets():
    rules = sqlmine.rules(lines("ab ab c"), **LINES, min_count=2)
    assert [tuple(row)[:2] for row in sqlmine.recommend([["c"], ["a"]], rules=rules)] == [(2, "b")]


@pytest.mark.parametrize(
    ("baskets", "options", "words"),
    [
        (["tea", "jam"], {}, "number 1 is 'tea'"),
        ([[["tea"]]], {}, "hold lists"),
        ([{"a": 1}, ["tea"]], LINES, "has both"),
        ([["tea"]], LINES, "Leave out the shape"),
    ],
)
def test_what_is_no_list_of_baskets_is_named(baskets, options, words):
    with pytest.raises(sqlmine.InputError, match=words):
        sqlmine.itemsets(baskets, **options)
