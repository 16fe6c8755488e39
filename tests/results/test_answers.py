"""Substitutes, comparisons, backtests, filled offers and rules with further columns: saved, loaded and shown."""

import re
from functools import cache
from html import unescape
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import duckdb
import pytest

import sqlmine
from sqlmine.model.errors import InputError
from tests.helpers import LINES
from tests.results.test_report import cards_of, column

#: For each period, how often each basket occurs. Cola and fizz never meet; soup rises, and ice falls.
SALES = {
    "summer": {"cola chips": 12, "fizz chips": 6, "ice cola": 9, "ice fizz": 8, "soup bread": 2, "ice chips cola": 3},
    "winter": {"cola chips": 10, "fizz chips": 9, "soup bread": 14, "soup fizz": 4, "ice cola": 1, "bread": 2},
}
RULES = {"min_count": 2, "min_confidence": 0.1}
RUNS = {
    "substitutes": ("substitutes", {"min_count": 2, "label": ["item", "size"]}),
    "compare": ("compare", {"min_count": 2, "target": "period = 'winter'"}),
    "backtest": ("backtest", {"test": "basket % 2 = 0", "top": 1, "by": "period"}),
    "controlled": ("rules", RULES | {"control_for": "period", "entity": "customer", "measures": "improvement"}),
    "cover": ("rules", RULES | {"consequent": "chips", "cover": 3}),
    "filled": ("recommend", {"fill_popular": True, "top": 4, "where": "basket % 4 = 0"}),
}
BUILT_IN_FORMATS = {"3": "#,##0", "4": "#,##0.00", "11": "0.00E+00", "49": "@"}
REPORTED = [name for name in RUNS if name != "filled"]


@cache
def shop():
    baskets = [(period, items) for period, sold in SALES.items() for items, n in sold.items() for _ in range(n)]
    con = duckdb.connect()
    con.execute(
        """create table sales as
        select basket, basket % 7 as customer, period, unnest(string_split(items, ' ')) as item, 'XL' as size
        from (select unnest(range(len($1))) as basket, unnest($1) as period, unnest($2) as items)""",
        list(map(list, zip(*baskets, strict=True))),
    )
    return con


def answer(name, **more):
    command, options = RUNS[name]
    return getattr(sqlmine, command)(shop(), "sales", **LINES, **options | more)


mined = cache(answer)


def text_of(result, path):
    result.save(path, replace=True)
    return unescape(path.read_text(encoding="utf-8").partition("<script>")[0])


@pytest.mark.parametrize("file", ["a.csv", "a.jsonl", "a.parquet", "a.xlsx", "flat.csv", "flat.jsonl"])
@pytest.mark.parametrize("name", RUNS)
def test_a_saved_file_opens_with_its_values_types_and_order(tmp_path, name, file):
    (result := mined(name)).save(tmp_path / file, flat=file.startswith("flat"))
    loaded = sqlmine.report(tmp_path / file, output=tmp_path / "again.xlsx")
    if name == "filled" and file.endswith("csv"):  # a CSV file's basket keys are text
        assert sorted((int(key), *rest) for key, *rest in loaded) == sorted(result)
    else:
        assert (loaded.columns, repr(list(loaded))) == (result.columns, repr(list(result)))


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("name", RUNS)
def test_a_stored_table_opens_in_its_order(tmp_path, name, flat):
    answer(name, into="stored", replace=True, flat=flat)
    assert list(sqlmine.report(shop(), "stored", output=tmp_path / "a.csv")) == list(mined(name))


def test_filled_offers_have_rows_without_a_rule():
    assert {(row.lift is None, not row.antecedent) for row in mined("filled")} == {(True, True), (False, False)}


@pytest.mark.parametrize(
    ("name", "formats"),
    [
        ("controlled", {"expected_count": "#,##0.00", "entity_count": "#,##0", "improvement": "0.00#%"}),
        ("compare", {"target_support": "0.00#%", "difference": "0.00#%", "p_adjusted": "0.00E+00"}),
        ("backtest", {"method": "@", "hits": "#,##0", "hit_rate": "0.00#%"}),
    ],
)
def test_a_workbook_has_fitting_number_formats(tmp_path, name, formats):
    mined(name).save(tmp_path / "a.xlsx")
    with ZipFile(tmp_path / "a.xlsx") as book:
        sheet, styles = (fromstring(book.read(f"xl/{part}.xml")) for part in ("worksheets/sheet1", "styles"))
    codes = BUILT_IN_FORMATS | {
        each.get("numFmtId"): each.get("formatCode") for each in styles.iterfind(".//{*}numFmt")
    }
    by_style = [codes.get(each.get("numFmtId")) for each in styles.find("{*}cellXfs")]
    header, first, *_ = sheet.find("{*}sheetData")
    found = {
        "".join(head.itertext()): by_style[int(cell.get("s", 0))] for head, cell in zip(header, first, strict=False)
    }
    assert found.items() >= formats.items()


@pytest.mark.parametrize("name", ["substitutes", "compare", "backtest"])
def test_pmml_is_refused_before_the_source_is_read_and_for_a_stored_result(tmp_path, name):
    with pytest.raises(InputError, match="holds rules or itemsets. Save this result as .html"):
        answer(name, where="error('read')", output=tmp_path / "a.pmml")
    with pytest.raises(InputError, match="holds rules or itemsets"):
        sqlmine.report(mined(name), output=tmp_path / "a.pmml")


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("substitutes", ["<strong>Never</strong> together", "cola XL and fizz XL meet in 0 baskets"]),
        (
            "compare",
            [
                "The target is the rows where period = 'winter': 40 baskets. The baseline is all other rows: 40",
                "45% of the target's baskets (18) have soup, against 5% of the baseline's baskets (2).",
                "<strong>95%</strong> less common",
            ],
        ),
        ("backtest", ["The baskets where basket % 2 = 0 were held out.", "Each got up to 1 offer."]),
        ("controlled", ["alike in period", "16 have soup. Among like baskets, chance would give 7.3."]),
        ("cover", ["Rule 1. Of the baskets with cola, 71.4% have chips. That explains 62.5% of the 40 baskets"]),
    ],
)
def test_the_report_puts_each_kind_in_words(tmp_path, name, phrases):
    text = text_of(mined(name), tmp_path / "a.html")
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_what_rose_and_what_fell_have_their_own_cards(tmp_path):
    rose, fell = text_of(mined("compare"), tmp_path / "a.html").split("<h2>What fell")
    assert (cards_of(rose)[0], cards_of(fell)[0]) == ("soup", "ice")


@pytest.mark.parametrize(("name", "measure"), [("cover", "rank"), ("controlled", "adjusted_lift")])
def test_rules_from_a_csv_file_keep_their_cards_and_order(tmp_path, name, measure):
    (result := mined(name)).save(tmp_path / "a.csv")
    text = text_of(sqlmine.report(tmp_path / "a.csv", output=tmp_path / "a.xlsx"), tmp_path / "a.html")
    assert column(text, measure) == [getattr(row, measure) for row in result]
    assert cards_of(text) == cards_of(text_of(result, tmp_path / "b.html"))


@pytest.mark.parametrize("name", REPORTED)
def test_an_empty_result_gives_a_page_and_no_plot(tmp_path, name):
    answer(name, into="emptied", replace=True)
    shop().execute("delete from emptied")
    empty = sqlmine.report(shop(), "emptied", output=tmp_path / "a.parquet")
    said = r"No (pairs|itemsets|rules) were found|No held-out basket had an item to hide"
    assert re.search(said, text_of(empty, tmp_path / "a.html"))
    with pytest.raises(InputError, match="to draw"):
        empty.plot()


@pytest.mark.parametrize(
    ("name", "measures"),
    [
        ("substitutes", ["count", "expected_count"]),
        ("backtest", ["hit_rate"]),
        ("cover", ["new_count", "count"]),
    ],
)
def test_the_default_plot_has_a_bar_for_each_figure(name, measures):
    _, *bars = mined(name).plot().data
    assert [list(each.x) for each in bars] == [[getattr(row, m) for row in mined(name)[:12]] for m in measures]


def test_the_bars_of_a_comparison_have_the_rises_and_then_the_falls():
    names, target, baseline = mined("compare").plot().data
    arrows = [label[0] for label in names.text]
    assert arrows == sorted(arrows) == ["▲" if a > b else "▼" for a, b in zip(target.x, baseline.x, strict=True)]
    assert {*arrows} == {"▲", "▼"}


def test_a_group_with_one_side_only_does_not_stop_the_report(tmp_path):
    result = answer("compare", by="customer", where="customer > 0 or period = 'winter'")
    assert "Where customer = 1." in text_of(result, tmp_path / "a.html")


def test_controlled_rules_are_coloured_by_their_adjusted_lift():
    bar = mined("controlled").plot().data[0].marker.colorbar
    assert (bar.title.text, bar.ticktext[-1]) == ("Adjusted lift", f"{mined('controlled')[0].adjusted_lift:.2f}")


def test_a_plot_that_does_not_fit_names_those_that_do():
    with pytest.raises(InputError, match="compare has no network plot. It has: bars, scatter."):
        mined("compare").plot("network")
    assert len(mined("compare").plot("scatter").data[0].x) == len(mined("compare"))
