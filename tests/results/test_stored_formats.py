"""What a release stored opens in every later one. Never rewrite a fixture: add one for each new format."""

import gzip
import json
from decimal import Decimal

import duckdb
import pytest

import sqlmine
from tests.helpers import LECTURE, LINES
from tests.saving import FORMATS, load

FIXTURES = LECTURE.parent
TWO_STORES = """
    select store, basket, item, upper(item) as name, cast(length(item) * 0.25 as decimal(9, 2)) as price
    from data, (values ('north'), ('=south')) as stores (store)
    where store = 'north' or item <> 'eggs'
"""
STORES = {"query": TWO_STORES, **LINES, "by": "store"}
CLOTHES = {**LINES, "taxonomy": LECTURE / "clothes_taxonomy.csv", "child": "child", "parent": "parent"}
PEOPLE = {"attributes": "age,status,cars"}
SURE = {"min_count": 2, "min_confidence": 0.5}

#: Release 0.1.0 saved each as fixtures/format_1/NAME.<format>: its table, how that was read and mined, and its rows.
SAVED = {
    "store_rules": ("five_baskets", STORES, SURE | {"label": "name", "value": "price", "measures": "all"}, 30),
    "absent_rules": ("five_baskets", LINES, SURE | {"max_absent": 1, "max_len": 2}, 29),
    "clothes_rules": ("clothes", CLOTHES, SURE, 8),
    "people_rules": ("people", PEOPLE, {"min_count": 2, "bins": ["age=20,25,30,35,40"]}, 24),
    "itemsets": ("five_baskets", LINES, {"min_count": 2, "measures": "all"}, 13),
}


@pytest.mark.parametrize(
    ("rules", "table", "rows"),
    [
        ("basket_rules", "five_baskets", 19),
        ("clothes_rules", "clothes", 8),
        ("people_rules", "people", 24),
        ("store_rules", "stores", 58),
    ],
)
def test_a_table_of_format_1_opens_and_recounts_to_what_it_stored(tmp_path, rules, table, rows):
    (path := tmp_path / "stored.duckdb").write_bytes(gzip.decompress((FIXTURES / "format_1.duckdb.gz").read_bytes()))
    assert_recounts(sqlmine.evaluate(path, table, rules=rules), rows)
    assert len(sqlmine.report(path, rules, output=tmp_path / "rules.parquet")) == rows


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", SAVED)
def test_a_file_of_format_1_opens_with_every_cell(tmp_path, name, format):
    """The JSON Lines file, as Python reads it, says what each of the three holds."""
    text = (FIXTURES / "format_1" / f"{name}.jsonl").read_text(encoding="utf-8")
    expected = [json.loads(line) for line in text.replace('"Infinity"', "Infinity").splitlines()]
    with duckdb.connect() as con:
        loaded = load(con, path := FIXTURES / "format_1" / f"{name}.{format}")
        rows = [[float(cell) if isinstance(cell, Decimal) else cell for cell in row] for row in loaded.fetchall()]
        assert [dict(zip(loaded.columns, row, strict=True)) for row in rows] == expected
    assert len(rows) == SAVED[name][-1]
    if format == "parquet":  # which alone has metadata
        again = sqlmine.report(path, output=tmp_path / "again.csv")
        assert (len(again), again.metadata["format"], again.summary.min_count) == (len(rows), 1, 2)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", [name for name in SAVED if name != "itemsets"])
def test_a_file_of_format_1_recounts_to_what_it_saved(name, format):
    table, reading, _, rows = SAVED[name]
    rules = FIXTURES / "format_1" / f"{name}.{format}"
    if name == "people_rules" and format != "parquet":
        with pytest.raises(sqlmine.InputError, match="edges of their bins are missing"):
            sqlmine.evaluate(LECTURE / f"{table}.csv", **reading, rules=rules)
    else:
        assert_recounts(sqlmine.evaluate(LECTURE / f"{table}.csv", **reading, rules=rules), rows)


def assert_recounts(result, rows):
    assert len(result) == rows
    assert [row.count for row in result] == [row.previous_count for row in result]
