"""Files as people save them give the clean rows, or an error that names the cause."""

import datetime as dt
import gzip
import os
from functools import partial
from pathlib import Path

import duckdb
import pytest

from sqlmine.model.errors import InputError
from sqlmine.model.formats import is_data_file
from sqlmine.sources.files.paths import matching_files
from tests.reading import baskets, table, write

CLEAN = "order,item,price\n01,007,1.5\n1,7,2\n2,tea,\n"
CLEAN_TABLE = ["order", "item", "price"], [("01", "007", 1.5), ("1", "7", 2.0), ("2", "tea", None)]
KEYS = ["Order", " item"]


@pytest.fixture
def save(tmp_path):
    return partial(write, tmp_path)


def column(save, values, **options):
    path = save("id\tx\n" + "".join(f"1\t{value}\n" for value in values))
    return [value for _, value in table(path, **options)[1]]


def test_data_files_are_known_by_extension():
    assert all(map(is_data_file, ["a.CSV", "a.tsv.GZ", "logs/*.jsonl", "a.parquet", "a.dat.gz"]))
    assert not any(map(is_data_file, ["shop.duckdb", "a.gz", "csv", "orders"]))


def test_a_name_with_glob_characters_means_itself(save):
    save("a\nother\n", "s1.csv")
    path = save("a\nmine\n", "s[1].csv")
    assert matching_files(path, []) == [path]
    assert table(path)[1] == [("mine",)]


@pytest.mark.parametrize("expected", [KEYS, ["*"]])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=:\n" + CLEAN.replace(",", ":"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN.replace("order", '"order"'),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", " , \u00a0").replace("tea", "\ttea\t"),
        CLEAN.replace("\n", "\r\n", 2),
        CLEAN.replace("tea", '   "tea"'),
        CLEAN.replace("\n", ",,\n"),
        "\n" + CLEAN.replace("\n", "\n\n,,\n  \n"),
        "Sales\n" + CLEAN,
        "Sales\n\n" + CLEAN.replace("\n", "\r\n"),
        '"Sales\nin May"\r\n' + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r\n") + "\r\n" * 300 + "\n",
        "Sales,,\n,,\n" + CLEAN,
        "Sales, 2024\n\n" + CLEAN,
        ('"Sales\nin May"\n\n' + CLEAN).replace("\n", "\r\n"),
    ],
)
def test_saved_forms_give_the_clean_table(save, text, expected):
    assert table(save(text), codes=KEYS, expected=expected) == CLEAN_TABLE


def test_expected_names_find_the_header(save):
    for text in "Report,order,May\n" + CLEAN, CLEAN.replace(",", " "):
        assert table(save(text), codes=KEYS, expected=KEYS) == CLEAN_TABLE


def test_a_value_is_not_taken_for_the_header(save):
    assert table(save("a,b\nx,y\nx,tea\n"), expected=["tea"]) == (["a", "b"], [("x", "y"), ("x", "tea")])


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "latin-1", "cp850", "gb18030"])
def test_other_encodings_must_be_named(save, encoding):
    path = save("a,b\ncafé,x\n".encode(encoding))
    assert table(path, encoding=encoding) == (["a", "b"], [("café", "x")])
    assert baskets(path, encoding=encoding) == [["a", "b"], ["café", "x"]]
    with pytest.raises(InputError, match="--encoding"):
        table(path)


def test_quoted_cells_and_short_rows(save):
    path = save('id,"a""b",c\n1,"salt, sea"\n2,"two\nlines","say ""hi"""\n3\n')
    rows = [(1, "salt, sea", None), (2, "two\nlines", 'say "hi"'), (3, None, None)]
    assert table(path) == (["id", 'a"b', "c"], rows)


@pytest.mark.parametrize(
    ("header", "names"),
    [(",a", ["column0", "a"]), ("Unnamed: 0, a ", ["column0", "a"]), ("Item,item", ["Item", "item_1"])],
)
def test_column_names(save, header, names):
    assert table(save(f"{header}\nx,y\n")) == (names, [("x", "y")])


def test_no_header_takes_the_width_of_the_longest_row(save):
    names, rows = table(save("a,b\n" * 3000 + ",".join("abcdefghijkl")), no_header=True, codes=["*"])
    assert names == [f"column{position}" for position in range(12)]
    assert (len(rows), rows[-1]) == (3001, tuple("abcdefghijkl"))


@pytest.mark.parametrize(
    ("text", "no_header", "rows"),
    [
        ('items\na,b\n"c,d"\ne\n', False, [("a,b",), ("c,d",), ("e",)]),
        ('items\n"Hi," he said\nb,c\n', False, [('"Hi," he said',), ("b,c",)]),
        ('items\n"two\nlines"\nb,c\n', False, [("two\nlines",), ("b,c",)]),
        ('items,n\n"a,b",1\n', False, [("a,b", 1)]),
        ("a,b\nc,d\n", True, [("a,b",), ("c,d",)]),
        ('"a,b",1\nc,2\n', True, [("a,b", 1), ("c", 2)]),
    ],
)
def test_whole_cells(save, text, no_header, rows):
    names = ["column0" if no_header else "items"]
    assert table(save(text), no_header=no_header, expected=names, codes=names, rest=names[0])[1] == rows


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["1"] * 30_000 + ["1.5"], [1.0] * 30_000 + [1.5]),
        (["1", "2", "x", "y"], ["1", "2", "x", "y"]),
        (["1"] * 30_000 + ["NA"], [1] * 30_000 + [None]),
        (["007", "n/a"], ["007", None]),
        (["007", "7"], ["007", "7"]),
        (["1"] * 300 + ["\x002"], [1] * 300 + [2]),
        (["9007199254740993", "0.5"], ["9007199254740993", "0.5"]),
        (["1.234", " 2 "], [1.234, 2.0]),
        (["1.234,5", "-2"], [1234.5, -2.0]),
        (["1,234.5", "1,234"], [1234.5, 1234.0]),
        (["TRUE", "false"], [True, False]),
        (["Yes", "No"], ["Yes", "No"]),
        (["01/02/2024", "13/02/2024"], [dt.date(2024, 2, 1), dt.date(2024, 2, 13)]),
        (["1/2/24 8:26", "1/13/24"], [dt.datetime(2024, 1, 2, 8, 26), dt.datetime(2024, 1, 13)]),
        (["2024-02-01", "2024-02-01 10:00"], [dt.datetime(2024, 2, 1), dt.datetime(2024, 2, 1, 10)]),
        *[([text], [dt.date(2024, 2, 1)]) for text in ("01.02.2024", "2024/02/01", "1 Feb 2024", "February 1, 2024")],
    ],
    ids=lambda values: str(values[-1]),
)
def test_types_are_judged_on_every_row(save, texts, values):
    assert list(map(repr, column(save, texts, expected=["x"]))) == list(map(repr, values))


@pytest.mark.parametrize(
    "texts", [["1.234", "1,234"], ["1,234"], ["1.5", "2,5"], ["01/02/2024"], ["13/01/2024", "01/13/2024"]]
)
def test_an_ambiguous_column_is_an_error_only_if_it_is_used(save, texts):
    assert column(save, texts, unused=["x"]) == texts
    with pytest.raises(InputError, match=f"'x' is ambiguous.*{texts[0]}"):
        column(save, texts, expected=["X"])


def test_a_glob_is_matched_by_name_and_typed_as_a_whole(save, tmp_path):
    save("a,b\nx,1\n", "1.csv")
    save("Title\nB;A;c\n2,5;y;z\n", "2.csv")
    assert table(tmp_path / "*.csv") == (["a", "b", "c"], [("x", 1.0, None), ("y", 2.5, "z")])


def test_parquet_and_json(save, tmp_path):
    duckdb.connect().execute(f"""copy (select 0 as "Unnamed: 0", [1] as " a ") to '{tmp_path}/a.parquet'""")
    assert table(tmp_path / "a.parquet") == (["column0", "a"], [(0, [1])])
    lines = gzip.compress(b'{"a": 1}\n' * 30_000 + b'{"a": 1.5, "b": "007"}\n')
    assert table(save(lines, "a.JSONL.GZ"))[1][-1] == (1.5, "007")
    mixed = save('[{"a": 7, "b": [7]}, {"a": "x", "b": ["x"]}]', "a.json")
    assert table(mixed)[1] == [("7", ["7"]), ("x", ["x"])]


@pytest.mark.parametrize(
    ("content", "name", "options", "message"),
    [
        ("", "a.csv", {}, "empty"),
        ("\n \n", "a.csv", {}, "empty"),
        (",,\n", "a.csv", {"delimiter": ","}, "no header"),
        ("a,b\r\nx,y\nx,y,z\n", "a.csv", {}, "more cells than the header"),
        (b"PK\3\4\0\0", "a.csv", {}, "not UTF-8 text"),
        (b"a,b\n" * 9000 + b"x,caf\xe9\n", "a.csv", {}, "--encoding"),
        (gzip.compress(b"".join(b"%d,x\n" % n for n in range(50_000)), mtime=0)[:-5000], "a.csv.gz", {}, "Cannot read"),
        ("PAR1 and no more", "a.parquet", {}, "Cannot read"),
        ('[{"a": 1}, {"a"', "a.json", {}, "Cannot read"),
        ("a,b\n" * 9000 + "x,y,z\n", "a.csv", {}, "more cells than the header.*line 9001"),
        ("a,b,\nx,y,z\n", "a.csv", {}, "more cells than the header"),
        ('a,b\nx,"y\nx,z\n', "a.csv", {}, "quote"),
        ('a,b,c\nx,  "y\nz"\n', "a.csv", {}, "spaces stand before"),
        ("a,a\nx,y\n", "a.csv", {"expected": ["a"]}, "more than one column"),
        ("1;2,5\n2;3,5\n", "a.csv", {"no_header": True}, "--delimiter"),
        ("a;b\nx;1.234\n", "a.csv", {"expected": ["b"]}, "ambiguous"),
        (CLEAN, "a.csv", {"encoding": "rot13"}, "no text encoding"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_are_named(save, content, name, options, message):
    with pytest.raises(InputError, match=message):
        table(save(content, name), **options)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="no file"):
        matching_files(str(tmp_path / "*.csv"), [])


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("a,b c\n007\n", None),
        ("\ufeffa , b c,,\r\n,,,\r\n \r\n\t007\u00a0,,,", None),
        ('"a",  "b c" \r"007"\r', None),
        ("a,b c\r\n\r007\n", None),
        ("sep=;\na;b c\n007\n", None),
        ("a\tb c\n\t\n007\n", "tab"),
        ('a\t\t"b c"\n007\n', "\\t"),
        ('a  "b c" \n007 \n', " "),
        ('a::"b c"\n007\n', "::"),
    ],
)
def test_saved_forms_give_the_clean_baskets(save, text, separator):
    assert baskets(save(text), separator) == [["a", "b c"], ["007"]]


def test_quotes_in_baskets(save):
    assert baskets(save('"salt, sea","say ""hi""",12" pan\n')) == [["salt, sea", 'say "hi"', '12" pan']]
    with pytest.raises(InputError, match="not closed"):
        baskets(save('a,"b\nc\n'))


def test_the_longest_basket_may_come_last(save, tmp_path):
    longest = [f"item {number}" for number in range(6000)]
    save("a\n" * 30_000, "1.txt")
    save(gzip.compress(",".join(longest).encode()), "2.txt.gz")
    assert baskets(tmp_path / "*", ",") == [["a"]] * 30_000 + [longest]


@pytest.mark.parametrize(
    ("text", "likely"), [("a;b\nc\n", ";"), ("1 2\n3\n4\n", " "), ("a|b\nc|salt, sea\n", r"\|"), ("a\tb\n", r"\\t")]
)
def test_the_likely_separator_is_named(save, text, likely):
    with pytest.raises(InputError, match=f"--separator '{likely}'"):
        baskets(save(text))


def test_lines_of_one_item_need_no_separator(save):
    assert baskets(save("whole milk\ntea\nbread\n")) == [["whole milk"], ["tea"], ["bread"]]


@pytest.mark.skipif("SQLMINE_DATA" not in os.environ, reason="SQLMINE_DATA is not set")
@pytest.mark.parametrize(
    ("name", "separator", "counts"),
    [
        ("as_saved/ragged_market_basket.csv", None, (7501, 119)),
        ("as_saved/padded_store_data.csv", None, (7501, 119)),
        ("groceries.csv", None, (9835, 169)),
        ("retail.dat.gz", " ", (88_162, 16_470)),
    ],
)
def test_public_baskets(name, separator, counts):
    found = baskets(Path(os.environ["SQLMINE_DATA"], name), separator)
    assert (len(found), len(set().union(*found))) == counts
