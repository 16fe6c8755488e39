"""A result as an Excel workbook."""

import zipfile
from datetime import date, datetime

import pytest
from python_calamine import CalamineWorkbook

import sqlmine
from sqlmine.results import workbook
from tests.helpers import LECTURE, LINES, D, dicts, lines, run
from tests.saving import load, results, save


def cells(path, sheet="Result"):
    with CalamineWorkbook.from_path(path) as book:
        return book.get_sheet_by_name(sheet, load_merged_cells=False).to_python()


def test_items_stay_text_under_a_frozen_header_with_filters(duck, tmp_path):
    items = ["007", "=1+1", "http://a.example", "{=A1}"]
    run(duck, "itemsets", lines([items]), **LINES, min_count=1, max_len=1, output=(path := tmp_path / "a.xlsx"))
    header = ["items", "length", "count", "support", "total_baskets", "item_1"]
    assert cells(path) == [header, *([item, 1, 1, 1, 1, item] for item in items)]
    assert ["--max-len", "1"] in cells(path, "About")
    with zipfile.ZipFile(path) as archive:
        sheet, styles = (archive.read(f"xl/{name}.xml").decode() for name in ("worksheets/sheet1", "styles"))
    assert 'state="frozen"' in sheet and '<autoFilter ref="A1:F5"/>' in sheet and "0.00#%" in styles
    assert "<f" not in sheet and "hyperlink" not in sheet


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        ("999999999999999", 999999999999999),
        ("9007199254740993", "9007199254740993"),
        ("0.1::double + 0.2::double", 0.1 + 0.2),
        ("'-inf'::double", "-inf"),
        ("1.50", 1.5),
        ("1234567890.1234567890", "1234567890.1234567890"),
        ("null::integer", ""),
        ("''", workbook.EMPTY),
        ("true", True),
        ("date '2026-01-02'", date(2026, 1, 2)),
        ("date '1899-01-02'", "1899-01-02"),
        ("date 'infinity'", "infinity"),
        ("timestamp '2026-01-02 03:04:05'", datetime(2026, 1, 2, 3, 4, 5)),
        ("timestamp '2026-01-02 03:04:05.000006'", "2026-01-02 03:04:05.000006"),
        ("timestamptz '2026-01-02 03:04:05+01'", "2026-01-02 02:04:05+00"),
        ("chr(1) || ' _x0041_\r'", "\x01 _x0041_\r"),
    ],
)
def test_a_value_is_text_unless_a_sheet_holds_it_exactly_and_it_loads_back(tmp_path, value, cell):
    with results() as con:
        con.execute("set timezone = 'UTC'")
        path = save(con, f"select {value} as g, * from rules", tmp_path / "a.xlsx", options={"by": ["g"]})
        assert cells(path)[1][0] == cell
        assert load(con, path).select("g").fetchall() == con.sql("select g from result").fetchall()


def test_a_workbook_remembers_its_options_and_ranges(tmp_path):
    people = LECTURE / "people.csv"
    rules = sqlmine.rules(people, attributes="age,status,cars", min_count=2, bins="age=2", output=tmp_path / "a.xlsx")
    assert dicts(sqlmine.evaluate(people, rules=tmp_path / "a.xlsx")) == dicts(sqlmine.evaluate(people, rules=rules))


def test_rules_without_metadata_make_a_workbook_too(duck, tmp_path):
    rules = run(duck, "rules", lines(D), **LINES, output=tmp_path / "a.csv")
    sqlmine.report(tmp_path / "a.csv", output=tmp_path / "a.xlsx")
    assert dicts(sqlmine.report(tmp_path / "a.xlsx", output=tmp_path / "b.xlsx")) == dicts(rules)


@pytest.mark.parametrize("limit", ["rows", "columns"])
def test_a_result_too_large_for_a_sheet_is_refused_before_any_file(duck, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(workbook, f"MOST_{limit.upper()}", 3)
    with pytest.raises(sqlmine.InputError, match=f"{limit}, and a sheet holds 3"):
        run(duck, "rules", lines(D), **LINES, output=tmp_path / "a.xlsx", sql=tmp_path / "a.sql")
    assert list(tmp_path.iterdir()) == []
    assert len(run(duck, "rules", lines(D), **LINES, output=tmp_path / "a.csv")) > 3


def test_a_text_too_long_for_a_cell_is_refused(duck, tmp_path):
    with pytest.raises(sqlmine.InputError, match="'items' holds a text of 32,768 characters"):
        run(duck, "itemsets", lines([["😀" * 16_384]]), **LINES, min_count=1, output=tmp_path / "a.xlsx")
    assert list(tmp_path.iterdir()) == []
