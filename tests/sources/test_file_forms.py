"""Workbooks, archives, folders and other encodings give the rows that a plain file would."""

import csv
import datetime as dt
import gzip
import io
import json
import re
from collections import Counter
from itertools import combinations
from pathlib import Path

import pandas
import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

import sqlmine
from sqlmine import InputError, LimitError
from tests.reading import advice, archive, items, notes, table, workbook, write

L = {"basket": "b", "item": "i"}
WORKBOOKS = ["xlsx", "xls", "ods"]
LINES = "b,i\n1,tea\n2,tea\n2,jam\n"


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def as_json(rows):
    return "".join(json.dumps(dict(zip(rows[0], row, strict=True)), ensure_ascii=False) + "\n" for row in rows[1:])


def as_parquet(rows):
    pyarrow.parquet.write_table(pyarrow.table(list(zip(*rows[1:], strict=True)), rows[0]), data := io.BytesIO())
    return data.getvalue()


SPELLED = {"csv": as_csv, "jsonl": as_json, "parquet": as_parquet}


def by_basket(rows):
    return {key: [item for basket, item in rows[1:] if basket == key] for key, _ in rows[1:]}


def partitioned(folder, rows, format):
    for key, basket in by_basket(rows).items():
        write(folder, SPELLED[format]([["i"], *zip(basket)]), f"b={key}/part.{format}")
    return folder


def nested(rows):
    return json.dumps([{"lines": [{"sku": item, "qty": 1} for item in basket]} for basket in by_basket(rows).values()])


def listed(rows):
    return [rows[0], *([key, *basket] for key, basket in by_basket(rows).items())]


# Each form writes order lines into a folder, and gives the path and the options that read them.
FORMS = {
    **{kind: lambda to, rows, kind=kind: (write(to, SPELLED[kind](rows), f"a.{kind}"), L) for kind in SPELLED},
    **{f"folder of {kind}": lambda to, rows, kind=kind: (partitioned(to, rows, kind), L) for kind in SPELLED},
    **{
        kind: lambda to, rows, kind=kind: (workbook(to / f"a.{kind}", s=[["Sales"], [], *rows]), L)
        for kind in WORKBOOKS
    },
    "as R writes it": lambda to, rows: (write(to, as_csv(rows, quoting=csv.QUOTE_NONNUMERIC, delimiter=";")), L),
    "zipped cp1252": lambda to, rows: (
        archive(to / "a.zip", {"in/a.csv": as_csv(rows).encode("cp1252")}),
        L | {"encoding": "cp1252"},
    ),
    "gzipped UTF-16 JSON": lambda to, rows: (
        write(to, gzip.compress(as_json(rows).encode("utf-16")), "a.jsonl.gz"),
        L | {"encoding": "utf-16"},
    ),
    "order lines": lambda to, rows: (write(to, nested(rows), "a.json"), {"item_list": "lines.sku"}),
    "a basket on each line": lambda to, rows: (
        write(to, as_csv(by_basket(rows).values()).encode("gb18030")),
        {"basket_per_line": True, "separator": ",", "encoding": "gb18030"},
    ),
    "a basket in each row": lambda to, rows: (
        workbook(to / "a.xlsx", s=list(by_basket(rows).values())),
        {"basket_per_line": True},
    ),
    "the rest of the row": lambda to, rows: (
        write(to, as_csv(listed(rows))),
        {"basket": "b", "item_list": "i", "separator": "^"},
    ),
}
CODES = ["007", "7", "1.10", "1.1", "1-2-3", "2024-01-02", "true", "85123A", "1e3", "9" * 21, "Tea", "tea", "a b"]
names = st.sampled_from(CODES) | st.text("aé€’,;|\"'\\=<& ", min_size=1, max_size=4).map(lambda text: f"x{text}y")


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=4, deadline=None, derandomize=True, database=None)
@given(st.lists(st.lists(names, min_size=1, max_size=4, unique=True), min_size=2, max_size=5))
def test_baskets_are_read_back_from_each_form(tmp_path_factory, form, baskets):
    rows = [["b", "i"], *([key, item] for key, basket in enumerate(baskets) for item in basket)]
    path, options = FORMS[form](tmp_path_factory.mktemp("form"), rows)
    result = sqlmine.itemsets(str(path), **options, min_count=1, max_len=2)
    expected = Counter(frozenset(part) for basket in baskets for size in (1, 2) for part in combinations(basket, size))
    assert {frozenset(row.items): row.count for row in result} == expected
    assert result.summary.baskets == len(baskets)


@pytest.mark.parametrize("format", WORKBOOKS)
def test_a_workbook_loses_and_respells_no_value(tmp_path, format):
    day, moment = dt.date(2024, 1, 2), dt.datetime(2024, 1, 2, 3, 4, 5)
    rows = [
        ("85123", 1.234, day, moment, True, 'a, "b"'),
        ("85123A", 1e-12, day, moment, False, None),
        ("4006381333931", 2.0, None, moment, True, "007"),
    ]
    cells = [[int(row[0]) if row[0].isdigit() else row[0], *row[1:]] for row in rows]
    path = workbook(tmp_path / f"a.{format}", s=[list("cpdtfn"), *cells])
    assert table(path, codes=["c"]) == (list("cpdtfn"), rows)


def test_error_cells_times_and_line_breaks_in_a_workbook(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        sheet, hours = book.add_worksheet(), book.add_format({"num_format": "[h]:mm:ss"})
        sheet.write_row(300, 2, ["p", "took", "note"])
        sheet.write_column(301, 2, [1, 2, 3])
        sheet.write_formula(304, 2, "=NA()", None, "#N/A")
        sheet.write_formula(305, 2, "=1/0", None, "#DIV/0!")
        sheet.write_datetime(301, 3, dt.timedelta(hours=30, minutes=5), hours)
        sheet.write_column(301, 4, ["two\nlines", '  "quoted"'])
    with pytest.raises(InputError, match="'p' holds numbers, but also '#DIV/0!'") as error:
        table(path)
    rows = table(path, nulls=list(advice(error.value, "null").values()))[1]
    assert rows == [(1, "30:05:00", "two\nlines"), (2, None, '"quoted"'), (3, None, None), (None,) * 3, (None,) * 3]


@pytest.mark.parametrize("format", WORKBOOKS)
def test_sheets(tmp_path, format):
    sales, products = [["b", "i"], [1, 7], [2, 7]], [["i", "name", "kind"], [7, "Tea", "drink"]]
    assert items(workbook(tmp_path / f"one.{format}", empty=[], sales=sales), **L) == {"7": 2}
    path = workbook(tmp_path / f"two.{format}", **{"May sales": sales, "products": products})
    with pytest.raises(InputError, match="'May sales', 'products'") as error:
        items(path, **L)
    sheet = advice(error.value, "sheet")
    assert items(path, **L, **sheet, taxonomy=path, levels="i,kind") == {"7": 2, "kind=drink": 2}
    with pytest.raises(InputError, match="Did you mean 'products'"):
        items(path, **L, sheet="product")


def test_labels_come_in_any_form(tmp_path):
    labels = [["i", "name"], ["tea", "Thé"]]
    write(tmp_path, as_json(labels), "folder/a.jsonl")
    zipped = archive(tmp_path / "a.zip", {"a.xlsx": Path(workbook(tmp_path / "a.xlsx", s=labels)).read_bytes()})
    for path in zipped, str(tmp_path / "folder"):
        [row] = sqlmine.itemsets(write(tmp_path, LINES), **L, label="name", labels=path, min_count=2)
        assert row.labels == ["Thé"]


def test_a_zip_file_gives_its_one_data_file(tmp_path):
    beside = dict.fromkeys(["__MACOSX/a.csv", ".a.csv", "README.txt", "a.pdf"], "x")
    assert items(archive(tmp_path / "a.zip", beside | {"a.csv": LINES}), **L) == {"tea": 2, "jam": 1}
    for members, message in [(beside, "no data file.*xlsx"), ({"a.csv": LINES, "b.csv": LINES}, "a.csv, b.csv")]:
        with pytest.raises(InputError, match=message):
            table(archive(tmp_path / "a.zip", members))


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx", "a.xls", "a.ods"])
def test_a_damaged_file_is_refused(tmp_path, name):
    with pytest.raises(InputError, match=f"Cannot read .*{name}"):
        table(write(tmp_path, b"PK\3\4 and no more", name))


def test_what_would_unpack_past_its_limit_is_refused(tmp_path, monkeypatch):
    for limit in "unpacking.MOST_ZIP_BYTES", "unpacking.MOST_GZIP_BYTES", "workbooks.MOST_BYTES":
        monkeypatch.setattr(f"sqlmine.sources.files.{limit}", 1000)
    packed = write(tmp_path, gzip.compress(LINES.encode() * 99), "a.csv.gz")
    for path in archive(tmp_path / "a.zip", {"a.csv": LINES * 99}), packed, workbook(tmp_path / "a.xlsx", s=[["a"]]):
        with pytest.raises(LimitError, match="would unpack to more than"):
            table(path, encoding="cp1252")


def test_a_sheet_that_spans_too_many_cells_is_refused(tmp_path):
    with xlsxwriter.Workbook(far := tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "near")
        sheet.write("XFD1048576", "far")
    cell = '<table:table-cell office:value-type="float" office:value="1" table:number-columns-repeated="60"/>'
    row = f'<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>'
    parts = {"content.xml": f'<table:table table:name="a">{row}</table:table>' * 2}
    for path in far, archive(tmp_path / "a.ods", parts):
        with pytest.raises(LimitError, match="100,000,000 cells"):
            table(path)


@pytest.mark.parametrize("format", SPELLED)
def test_a_folders_name_gives_a_column_only_to_files_that_lack_it(tmp_path, format):
    root = tmp_path / "run=1"
    own = write(root, SPELLED[format]([["i", "Store"], ["tea", "north"], ["jam", None]]), f"store=all/a.{format}")
    for folder in "store=new%20york", "store=__HIVE_DEFAULT_PARTITION__", "_temporary", ".hidden":
        write(root, SPELLED[format]([["i"], ["oil"]]), f"{folder}/a.{format}")
    write(root, "", "_SUCCESS")
    write(root, "", f"empty.{format}")
    rows = [("oil", None), ("tea", "north"), ("jam", None), ("oil", "new york")]
    assert table(root)[1] == table(root / "store=*" / f"a.{format}")[1] == rows
    assert table(own, expected=["store", "run"]) == (["i", "Store", "run"], [("tea", "north", 1), ("jam", None, 1)])


@pytest.mark.parametrize("format", SPELLED)
def test_a_file_that_lacks_the_item_is_named(tmp_path, format):
    write(tmp_path, SPELLED[format]([["b", "i"], [1, "tea"]]), f"jan.{format}")
    write(tmp_path, SPELLED[format]([["b", "item"], [2, "tea"]]), f"mar.{format}")
    for options in L, {"basket": "b", "item": "x", "query": "select b, i as x from data"}:
        with pytest.raises(InputError, match=f"mar.{format} has no column 'i'"):
            items(tmp_path, **options)
    assert items(tmp_path, **L, query="select b, coalesce(i, item) as i from data") == {"tea": 2}


def test_files_that_are_left_out_are_named(tmp_path):
    files = dict.fromkeys(["a.csv", "_b.csv", "license.csv", "README.md"], LINES)
    for name, text in files.items():
        write(tmp_path, text, f"in/{name}")
    for path in tmp_path / "in", archive(tmp_path / "a.zip", files):
        assert "by name: _b.csv, license.csv." in notes(path, **L)


def test_no_output_is_left_where_it_would_be_read_as_data(tmp_path):
    write(tmp_path, LINES, "in/a.csv")
    with pytest.raises(InputError, match="would be read as data"):
        items(tmp_path / "in", **L, output=tmp_path / "in/out.csv")
    for output in "in/_out.csv", "out.csv":
        assert items(tmp_path / "in", **L, output=tmp_path / output) == {"tea": 2, "jam": 1}


@pytest.mark.parametrize("corner", [{}, {"startrow": 2, "startcol": 1}])
def test_merged_cells_are_filled_down(tmp_path, corner):
    frame = pandas.DataFrame({"b": [1, 1, 2, 2], "n": [1, 2] * 2, "i": ["tea", "jam"] * 2}).set_index(["b", "n"])
    frame.to_excel(tmp_path / "a.xlsx", **corner)
    with pandas.ExcelWriter(tmp_path / "a.ods", engine="odf") as book:
        frame.to_excel(book, **corner)
    assert table(tmp_path / "a.xlsx")[1] == [(1, 1, "tea"), (1, 2, "jam"), (2, 1, "tea"), (2, 2, "jam")]
    assert "merged across rows" in notes(tmp_path / "a.ods", **L)


def test_true_is_not_one_in_a_workbook(tmp_path):
    assert items(workbook(tmp_path / "a.xlsx", s=[[1, True, 0, False]]), basket_per_line=True).keys() == {
        "1",
        "TRUE",
        "0",
        "FALSE",
    }


@pytest.mark.parametrize("orient", ["columns", "index"])
def test_json_from_pandas_must_be_records(tmp_path, orient):
    frame = pandas.DataFrame({"b": [1, 1, 2], "i": ["tea", "jam", "tea"]})
    with pytest.raises(InputError, match='orient="records"'):
        items(write(tmp_path, frame.to_json(orient=orient), "a.json"), **L)
    assert items(write(tmp_path, frame.to_json(orient="records"), "a.json"), **L) == {"tea": 2, "jam": 1}


@pytest.mark.parametrize("key", ["sku", "s'ku", 's"ku', "é"])
def test_an_order_with_one_bare_line_keeps_it(tmp_path, key):
    orders = [{"lines": [{key: "tea"}, {key: "jam"}]}, {"lines": {key: "tea"}}]
    assert items(write(tmp_path, json.dumps(orders), "a.json"), item_list=f"lines.{key}") == {"tea": 2, "jam": 1}


def test_utf_16_without_its_mark_is_named(tmp_path):
    with pytest.raises(InputError, match="--encoding utf-16-le"):
        items(path := write(tmp_path, LINES.encode("utf-16-le")), **L, encoding="utf-16")
    assert items(path, **L, encoding="utf-16-le") == {"tea": 2, "jam": 1}


def test_a_folder_must_hold_one_kind_of_data(tmp_path):
    with pytest.raises(InputError, match="no data file"):
        items(tmp_path, **L)
    write(tmp_path, LINES, "in/a.csv")
    write(tmp_path, "notes", "notes.txt")
    with pytest.raises(InputError, match=r"mixes \.csv and \.txt") as error:
        items(tmp_path, **L)
    assert items(re.search("as in '(.*)'", str(error.value))[1], **L) == {"tea": 2, "jam": 1}
    write(tmp_path, "{}", "_delta_log/0.json")
    with pytest.raises(InputError, match="Delta table"):
        items(tmp_path, **L)


@pytest.mark.parametrize(
    ("text", "name", "shape"),
    [
        ("b,i\n1,Bob’s €\n", "a.csv", L),
        ('{"b": 1, "i": "Bob’s €"}', "a.json", L),
        ("Bob’s €,\n", "a.txt", {"basket_per_line": True}),
    ],
)
def test_the_encoding_that_the_error_names_reads_the_file(tmp_path, text, name, shape):
    path = write(tmp_path, text.encode("cp1252"), name)
    with pytest.raises(InputError, match="--encoding cp1252") as error:
        items(path, **shape)
    assert items(path, **shape, **advice(error.value, "encoding")) == {"Bob’s €": 1}
    with pytest.raises(InputError, match="not ascii text"):
        items(path, **shape, encoding="ascii")


@pytest.mark.parametrize(("format", "option"), [("csv", "sheet"), ("parquet", "null"), ("jsonl", "delimiter")])
def test_an_option_that_no_file_takes_is_refused(tmp_path, format, option):
    with pytest.raises(InputError, match=f"--{option} is for"):
        items(write(tmp_path, SPELLED[format]([["b", "i"], [1, 2]]), f"a.{format}"), **L, **{option: "x"})
