"""A flat result has the same rows as one with lists, wherever it goes, and loads back as it was."""

import csv
import json
from datetime import date
from decimal import Decimal

import duckdb
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import sqlmine
from sqlmine.commands.delivery import run as deliver
from sqlmine.commands.options import parse
from tests.helpers import LINES, D, dicts, lines, run, store

FORMATS = ["csv", "jsonl", "parquet", "xlsx"]
ALL = {**LINES, "min_count": 1, "min_confidence": 0}
LISTS = ["antecedent", "consequent", "antecedent_absent", "consequent_absent"]


def flattened(rows):
    """The layout, written out again in Python."""
    lists = [name for name, cell in rows[0].items() if isinstance(cell, list)]
    widths = {name: max(1, *(len(row[name]) for row in rows)) for name in lists if name in [*LISTS, "items"]}
    return [
        row
        | {name: " + ".join(map(str, row[name])) for name in lists}
        | {
            f"{name.replace('items', 'item')}_{place + 1}": row[name][place] if place < len(row[name]) else None
            for name, width in widths.items()
            for place in range(width)
        }
        for row in rows
    ]


def assert_flat(flat, plain):
    expected = flattened(dicts(plain))
    assert (flat.columns, dicts(flat)) == (list(expected[0]), expected)


@pytest.mark.spark_too
def test_every_way_out_has_the_same_flat_rows_and_they_load_back(db, tmp_path, capsys):
    rows = [row | {"name": f"<{row['item']}>"} for row in lines([[9, 10, 100], [9, 10], [10, 100], [9]])]
    table, into = store(db, rows), db.name_for_table()
    options = ALL | {"label": "name", "max_absent": 1}
    plain = sqlmine.rules(db.database, table, **options)
    ways = {"into": into, "output": tmp_path / "a.jsonl", "format": "jsonl"}
    flat = sqlmine.rules(db.database, table, **options, flat=True, **ways)
    assert_flat(flat, plain)
    assert (flat.metadata["format"], plain.metadata["format"]) == (2, 1)
    assert plain.arrow(flat=True).to_pylist() == plain.pl(flat=True).to_dicts() == dicts(flat)
    for text in (capsys.readouterr().out, (tmp_path / "a.jsonl").read_text()):
        assert list(map(json.loads, text.splitlines())) == dicts(flat)
    again = sqlmine.report(db.database, into, output=tmp_path / "again.parquet")
    assert (dicts(again), again.metadata) == (dicts(plain), plain.metadata)
    assert_flat(
        sqlmine.evaluate(db.database, table, rules=into, flat=True), sqlmine.evaluate(db.database, table, rules=plain)
    )


@pytest.mark.parametrize("command", ["itemsets", "recommend", "baskets", "profile"])
def test_the_other_commands_are_flat_too(db, tmp_path, command):
    rules = run(db, "rules", lines(D), **ALL)
    options = {"recommend": {"rules": rules}, "baskets": {"antecedent": "a", "consequent": "b"}}.get(command, {})
    flat = run(db, command, lines(D), **LINES, **options, flat=True, output=tmp_path / "a.xlsx")
    assert_flat(flat, run(db, command, lines(D), **LINES, **options))


TEXTS = st.text(st.sampled_from("'=+ \t\r\n\",;0aB_\x01é😀\u2060"), max_size=4) | st.sampled_from(
    ["a + b", " + ", "a +", "007", "7", "NULL", "TRUE", "_x0041_", "<r>a</r>", "http://a.example", "'=A1"]
)
ITEMS = {
    "varchar": TEXTS,
    "bigint": st.integers(-(2**63) + 1, 2**63 - 1),
    # From 1e15 up, PostgreSQL and DuckDB can spell the same number differently.
    "double": st.floats(-9e14, 9e14).map(lambda number: number + 0.0),
    "decimal(10,2)": st.decimals(-99, 99, places=2),
    "date": st.dates(date(1800, 1, 1), date(2100, 1, 1)),
    "boolean": st.booleans(),
}
TYPED_ITEMS = st.sampled_from(list(ITEMS)).flatmap(
    lambda type: st.tuples(st.just(type), st.lists(ITEMS[type], min_size=2, max_size=3, unique=True))
)


@pytest.mark.slow
@settings(max_examples=5, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck))
@given(TYPED_ITEMS)
@example(("varchar", ["a + b", "a", "b", ""]))
@example(("varchar", ["'=A1", "\x01\r\n ", "_x0041_", "<r>a</r>"]))
@example(("varchar", ["007", "7", "\u2060"]))
@example(("bigint", [2**62 + 1, -3, 0]))
@example(("double", [1.0, 0.1 + 0.2, 1e22]))
@example(("decimal(10,2)", [Decimal("1.50"), Decimal("2.00")]))
@example(("date", [date(1900, 2, 1), date(2026, 1, 2)]))
def test_any_items_load_back_from_a_flat_table_file_or_frame(db, tmp_path_factory, typed):
    """Text files do not record the items' type, so there the rules need only count as before."""
    (type, items), folder, into = typed, tmp_path_factory.mktemp("flat"), db.name_for_table()
    table = store(db, lines([items, items[:2], items[1:]]), {"basket": "bigint", "item": type})
    flat = sqlmine.rules(db.database, table, **ALL, flat=True, into=into)
    plain = sqlmine.rules(db.database, table, **ALL)
    assert plain.arrow(flat=True).to_pylist() == flat.arrow().to_pylist()
    assert dicts(sqlmine.report(db.database, into, output=folder / "table.csv")) == dicts(plain)
    for format in FORMATS:
        plain.save(folder / f"a.{format}", flat=True)
    for format in ("parquet", "xlsx"):
        assert dicts(sqlmine.report(folder / f"a.{format}", output=folder / f"{format}.csv")) == dicts(plain)
    for rules in (folder / "a.csv", folder / "a.jsonl", plain.pl(flat=True)):
        again = sqlmine.evaluate(db.database, table, **LINES, rules=rules)
        assert [(row.count, row.lift) for row in again] == [(row.count, row.lift) for row in plain]


def test_a_table_from_elsewhere_loads_with_upper_case_names_and_unused_columns(db):
    names = {"Store": "varchar", "ANTECEDENT": "varchar", "CONSEQUENT": "varchar", "COUNT": "bigint"}
    names |= dict.fromkeys(["SUPPORT", "CONFIDENCE", "LIFT"], "double")
    names |= {"ANTECEDENT_1": "varchar", "ANTECEDENT_2": "varchar", "ANTECEDENT_3": "bigint", "CONSEQUENT_1": "varchar"}
    rules = db.table(names, [("n", "a + b", "c", 1, 0.5, 0.5, 1.0, "a", "b", None, "c")])
    [row] = run(db, "evaluate", [each | {"store": "n"} for each in lines(D)], **LINES, rules=rules)
    assert (row.Store, row.antecedent, row.consequent, row.count, row.antecedent_count) == (
        "n",
        ["a", "b"],
        ["c"],
        2,
        3,
    )


def test_rules_that_lost_a_column_of_items_are_refused(duck):
    rules = run(duck, "rules", lines(D), **ALL).arrow(flat=True).drop_columns("antecedent_2")
    with pytest.raises(sqlmine.InputError, match=r"antecedent 'a \+ b', but other items"):
        run(duck, "evaluate", lines(D), **LINES, rules=rules)


def test_labels_that_hold_the_joiner_are_never_given_to_the_wrong_item(db, tmp_path):
    names = {"a": "salt + pepper", "b": "tea +", "c": "jam"}
    rows = [row | {"name": names[row["item"]]} for row in lines("abc abc")]
    run(db, "itemsets", rows, **LINES, label="name", flat=True, into=(into := db.name_for_table()))
    labels = {"".join(row.items): row.labels for row in sqlmine.report(db.database, into, output=tmp_path / "a.csv")}
    assert (labels["a"], labels["b"]) == (["salt + pepper"], ["tea +"])
    assert labels["ac"] == labels["bc"] == [None, None]


def test_a_group_that_is_a_list_becomes_text_and_keeps_its_place(db, tmp_path):
    rows = [row | {"tags": tags} for tags in ([10], [9, 1]) for row in lines("ab")]
    types = {"basket": "bigint", "item": "varchar", "tags": "bigint[]"}
    flat = run(db, "rules", rows, types, **ALL, by="tags", flat=True)
    assert [row.tags for row in flat] == ["9 + 1", "9 + 1", "10", "10"]
    assert "tags_1" not in flat.columns
    with pytest.raises(sqlmine.InputError, match="without --flat"):
        run(db, "evaluate", rows, types, rules=flat)
    run(db, "rules", rows, types, **ALL, by="tags", output=tmp_path / "a.parquet")
    assert [row.count for row in run(db, "evaluate", rows, types, rules=tmp_path / "a.parquet")] == [1] * 4


def test_a_group_is_never_taken_for_a_column_of_items(duck, tmp_path):
    rows = [row | {"Item_7": "x"} for row in lines(D)]
    with pytest.raises(sqlmine.InputError, match="its own column 'Item_7'"):
        run(duck, "itemsets", rows, **LINES, by="item_7", flat=True)
    plain = run(duck, "rules", rows, **ALL, by="item_7", output=tmp_path / "a.xlsx")
    assert dicts(sqlmine.report(tmp_path / "a.xlsx", output=tmp_path / "a.csv")) == dicts(plain)


@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_result_has_a_column_for_each_side_and_loads_back(db, tmp_path, format):
    flat = run(db, "rules", lines("a b"), **ALL, flat=True, output=(path := tmp_path / f"a.{format}"))
    assert (flat.columns[-2:], list(flat)) == (["antecedent_1", "consequent_1"], [])
    assert list(run(db, "evaluate", lines(D), **LINES, rules=path)) == []


def test_the_screen_shows_the_same_rules(db):
    table, shown = store(db, lines("abcde abcd abce ab cd e")), []
    for flat in (False, True):
        deliver(db.database, table, parse("rules", ALL | {"flat": flat}), show=shown.extend)
    plain, flat = shown
    assert [row[:2] for row in flat.rows] == [tuple(map(" + ".join, row[:2])) for row in plain.rows]
    assert "antecedent_1" in flat.text()


def test_a_model_is_the_same_with_or_without_flat(duck, tmp_path):
    table = store(duck, lines(D))
    sqlmine.rules(duck.database, table, **ALL, output=tmp_path / "plain.pmml")
    sqlmine.rules(duck.database, table, **ALL, flat=True, output=tmp_path / "a.pmml").save(tmp_path / "b.pmml")
    assert len({path.read_text() for path in tmp_path.glob("*.pmml")}) == 1


def test_the_script_gives_the_flat_rows(duck, tmp_path):
    with (data := tmp_path / "data.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["basket", "item"], *(row.values() for row in lines(D))])
    flat = sqlmine.rules(data, **ALL, flat=True, sql=tmp_path / "a.sql")
    with duckdb.connect() as con:
        assert con.execute((tmp_path / "a.sql").read_text()).fetchall() == list(flat)


def test_rearranged_columns_are_not_taken_for_groups(duck, tmp_path):
    rules = run(duck, "rules", lines(D), **ALL)
    frame = rules.pl(flat=True)
    frame.select("consequent", *frame.drop("consequent").columns).write_csv(tmp_path / "a.csv")
    again = run(duck, "evaluate", lines(D), **LINES, rules=tmp_path / "a.csv")
    assert [(row.antecedent, row.count) for row in again] == [(row.antecedent, row.count) for row in rules]
