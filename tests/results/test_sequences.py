"""Sequences: saved, loaded and shown."""

import re
from functools import cache
from zipfile import ZipFile

import duckdb
import pytest

import sqlmine
from sqlmine.model.errors import InputError
from tests.helpers import LINES
from tests.results.test_answers import shop, text_of
from tests.results.test_report import cards_of

#: How many visitors have each history. Its events are a minute apart, and a + joins the pages of one event.
HISTORIES = {"home shop cart pay": 3, "home shop home": 4, "home help+shop": 2, "shop home": 1}
CLICKS = {"entity": "visitor", "time": "clicked", "item": "page", "min_count": 2, "max_gap": "5m"}
RUNS = {
    "plain": {},
    "labelled": {"item": "code", "label": "page", "by": "site", "sort_by": "lift"},
    "empty": {"min_count": 99},
}


@cache
def log():
    histories = [history for history, visitors in HISTORIES.items() for _ in range(visitors)]
    con = duckdb.connect()
    con.execute(
        """create table clicks as
        with visits as (select unnest(range(len($1))) as visitor, string_split(unnest($1), ' ') as events),
        events as (select visitor, unnest(events) as event, unnest(range(len(events))) as place from visits),
        pages as (select visitor, place, unnest(string_split(event, '+')) as page from events)
        select visitor, timestamp '2024-01-01' + to_minutes(place) as clicked, page, 'a' as site,
            dense_rank() over (order by page) * 4 as code
        from pages""",
        [histories],
    )
    return con


def answer(**options):
    return sqlmine.sequences(log(), None if "query" in options else "clicks", **CLICKS | options)


@cache
def mined(name):
    return answer(**RUNS[name])


def bands(result):
    """For each seen band of the flow, its path and its width; and what each path's label says."""
    [flow] = result.plot().data
    paths = [" ".join(re.findall("<b>(.*?)</b>", each[2])) for each in flow.node.customdata]
    widths = {paths[end]: width for end, width in zip(flow.link.target, flow.link.value, strict=True) if width >= 1}
    return widths, {path: label for path, label in zip(paths, flow.node.label, strict=True) if label}


@pytest.mark.parametrize("file", ["a.csv", "a.jsonl", "a.parquet", "a.xlsx", "flat.csv", "flat.jsonl", "flat.parquet"])
@pytest.mark.parametrize("name", ["plain", "labelled"])
def test_a_saved_file_opens_with_its_values_types_and_order(tmp_path, name, file):
    (result := mined(name)).save(tmp_path / file, flat=file.startswith("flat"))
    loaded = sqlmine.report(tmp_path / file, output=tmp_path / "again.xlsx")
    forgets_order = name == "labelled" and file.endswith(("csv", "jsonl"))
    rows = sorted(result, key=lambda row: (-row.count, row.items, row.steps)) if forgets_order else list(result)
    assert (loaded.columns, repr(list(loaded))) == (result.columns, repr(rows))


@pytest.mark.parametrize("flat", [False, True])
def test_a_stored_table_opens_in_its_order(db, tmp_path, flat):
    rows = "(1, 1, 'b'), (1, 2, 'a'), (1, 2, 'b'), (1, 3, 'a')"
    query = f"select * from (values {rows}) as clicks(visitor, clicked, page)"
    options = CLICKS | {"query": query, "min_count": 1, "max_gap": None}
    sqlmine.sequences(db.database, **options, into=(into := db.name_for_table()), flat=flat)
    stored = sqlmine.report(db.database, into, output=tmp_path / "a.csv")
    assert list(stored) == list(answer(**options))


def test_a_flat_result_has_a_column_for_each_item_and_its_step():
    flat = answer(flat=True, max_len=3)
    [row] = [row for row in flat if row.pattern == "home → help + shop"]
    assert flat.columns[-6:] == ["item_1", "item_2", "item_3", "steps_1", "steps_2", "steps_3"]
    assert tuple(row)[-6:] == ("home", "help", "shop", 1, 2, 2)
    assert "home → help + shop" in str(flat)
    assert bands(flat) == bands(answer(max_len=3))


def test_a_workbook_and_its_summary_count_entities(tmp_path):
    mined("plain").save(tmp_path / "a.xlsx")
    with ZipFile(tmp_path / "a.xlsx") as book:
        assert b">Entities<" in book.read("xl/worksheets/sheet2.xml")
    assert str(sqlmine.report(tmp_path / "a.xlsx", output=tmp_path / "a.csv").summary).startswith("10 entities")


def test_pmml_is_refused_before_the_source_is_read(tmp_path):
    with pytest.raises(InputError, match="of sequences has no .pmml file, which holds rules or itemsets"):
        answer(where="error('read')", output=tmp_path / "a.pmml")


@pytest.mark.parametrize("file", ["a.csv", "a.xlsx"])
def test_sequences_are_no_rules(tmp_path, file):
    mined("plain").save(tmp_path / file)
    with pytest.raises(InputError, match="no result of sqlmine rules: it is one of sqlmine sequences"):
        sqlmine.recommend(shop(), "sales", **LINES, rules=tmp_path / file)


def test_the_report_speaks_of_entities_and_gaps(tmp_path):
    text = text_of(mined("plain"), tmp_path / "a.html")
    assert "10 entities · 5 items" in text
    assert "An entity is one visitor. Each step comes at most 5m after the one before." in text
    assert cards_of(text)[0] == "home → shop"
    assert "Of the 10 entities with home, 90% go on to shop, at most 5m later. Of all entities, 100% have shop" in text
    assert not re.search("basket|entitys|itemset", text)


@pytest.mark.parametrize("file", ["a.csv", "a.xlsx", "flat.csv"])
def test_an_empty_result_gives_a_page_and_no_plot(tmp_path, file):
    mined("empty").save(tmp_path / file, flat=file.startswith("flat"))
    empty = sqlmine.report(tmp_path / file, output=tmp_path / "a.html")
    assert "No patterns were found." in (tmp_path / "a.html").read_text(encoding="utf-8")
    with pytest.raises(InputError, match="no pattern to draw"):
        empty.plot()


def test_each_band_of_the_flow_is_the_count_of_its_path():
    widths, labels = bands(mined("plain"))
    counts = {row.pattern: row.count for row in mined("plain")}
    assert widths.items() <= counts.items()
    assert (widths["home → shop"], widths["home → shop → home"]) == (9, 4)
    assert labels["home"] == "home<br><b>10</b>"  # not the sum of the bands that leave it


def test_the_flow_says_where_it_knows_only_a_lower_bound():
    widths, labels = bands(answer(starting_with="home", ending_with="pay", adjacent=True))
    assert widths == {"home → shop": 3, "home → shop → cart": 3, "home → shop → cart → pay": 3}
    assert (labels["home → shop"], labels["home → shop → cart"]) == ("shop<br><b>at least 3</b>", "cart<br><b>3</b>")
    assert labels["home"] == "home<br><b>at least 3</b>"


def test_a_lower_bound_is_no_lower_than_a_count_further_on():
    widths, labels = bands(answer(having="length = 3 and confidence < 0.5 and count > 2", adjacent=True))
    assert (labels["home"], widths["home → shop"]) == ("home<br><b>at least 9</b>", 9)
