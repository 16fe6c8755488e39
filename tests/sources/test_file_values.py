"""The values in a file keep their meaning: markers are NULL, strays are errors, and codes stay as written."""

import json
import re
from datetime import date
from decimal import Decimal
from functools import partial

import pyarrow
import pyarrow.parquet
import pytest

import sqlmine
from sqlmine import InputError
from tests.reading import advice, baskets, items, notes, table, workbook, write

L = {"basket": "b", "item": "i"}
DAYS = "b,i,day\n1,a,31/01/2024\n2,b,15/08/2024\n3,c,20/09/2024\n4,d,{}\n"
LATE = "day >= '2024-07-01'"
VERSIONS = "b,i,v\n1,a,1.10\n2,a,1.1\n3,a,1.1\n"


@pytest.fixture
def save(tmp_path):
    return partial(write, tmp_path)


def groups(path, by, **options):
    return [(row[0], row.count) for row in sqlmine.itemsets(path, **L, by=by, min_count=1, **options)]


@pytest.mark.parametrize("marker", ["NA", "N/A", "#N/A", "NULL", "NaN", r"\N", "nan", " NA ", '"NA"'])
def test_a_marker_among_dates_is_null_and_is_counted(save, marker):
    result = sqlmine.itemsets(save(DAYS.format(marker)), **L, where=LATE, min_count=1)
    assert [row.items for row in result] == [["b"], ["c"]]
    assert f"""Read as NULL: 1 {marker.strip(' "')} in day.""" in result.summary.notes


def test_markers_in_attributes_values_baskets_and_one_hot_cells(save):
    clean = "age,retired\n" + "".join(f"{20 + n % 60},{'yes' if n % 60 > 44 else 'no'}\n" for n in range(1000))
    ranges = [items(save(text), attributes="*").keys() for text in (clean, clean + "NA,no\n")]
    assert ranges[0] == ranges[1] and any(".." in item for item in ranges[0])
    [row] = sqlmine.itemsets(save("b,i,q,p\n1,a,2,1.5\n2,a,1,NA\n"), **L, value="q*p", min_count=1)
    assert (row.count, row.value) == (2, 3)
    assert items(save("b,i\n1,a\nNA,a\n2,a\n"), **L) == {"a": 2}
    assert items(save("tea,jam\n1.0,NaN\n#N/A,1.0\n1.0,\n"), one_hot="*") == {"tea": 2, "jam": 1}


@pytest.mark.parametrize(
    "use",
    [
        {"where": LATE},
        {"by": "day"},
        {"query": f"select b, i from data where {LATE}"},
        {"query": "select * from data", "where": LATE},
        {"query": "select b, i, day as d from data", "where": "d > '2024'"},
        {"query": "select * rename (day as d) from data", "by": "d"},
        {"query": f"with t as (select data.* from data) select b, i from t where {LATE}"},
        {"query": f"select * from (from data union all from data) where {LATE}"},
        {"query": "select b, i from data order by day limit 2"},
        {"query": "select * from data order by 3 limit 2"},
        {"query": "select b, i, day as d from data where d > '2024'"},
        {"query": "select b, i from data where columns('d.*') > '2024'"},
        {"query": "select b, i from data as t (b, i, d) where d > '2024'"},
        {"where": "day = (select max(day) from data)"},
        {"where": "day = '2024/08/15'"},
        {"query": "select b, i, coalesce(day, '2024-01-01') as d from data where d > '2024'"},
        {"where": LATE, "basket": "b,day"},
        {"item": None, "attributes": "*"},
        {"item": None, "attributes": "*", "query": "from data"},
    ],
    ids=str,
)
def test_a_stray_word_is_an_error_wherever_its_column_is_used(save, use):
    with pytest.raises(InputError, match="'day' holds dates.*'soon'.*--null soon"):
        items(save(DAYS.format("soon")), **L | use)


def test_the_ways_out_of_a_stray_word(save):
    path = save(DAYS.format("so on"))
    with pytest.raises(InputError) as error:
        items(path, **L, where=LATE)
    assert items(path, **L, where=LATE, **advice(error.value, "null")) == {"b": 1, "c": 1}
    assert groups(path, "day", **advice(error.value, "query"))[-1] == ("so on", 1)
    assert "day=so on" in items(path, attributes="day", bins="day=exact")


@pytest.mark.parametrize(
    "use",
    [
        {},
        {"query": "select * from data"},
        {"where": "day <> 'x' and day not like 'C%' and day is not null"},
        {"query": "select * exclude (day) from data", "item": None, "attributes": "*"},
        {"query": "select b, day as i from data"},
        {"query": "select b, list(day) as l from data group by b", "item": None, "item_list": "l"},
        {"query": "select b, i, try_strptime(day, '%d/%m/%Y') as day from data", "where": "day > '2024-01-01' or true"},
    ],
    ids=str,
)
def test_a_stray_word_is_no_error_where_text_will_do(save, use):
    assert sum(items(save(DAYS.format("soon")), **L | use).values()) == 4


def test_ambiguous_dates_are_an_error_until_the_query_converts_them(save):
    path = save("b,i,day\n1,a,01/08/2024\n2,b,08/01/2024\n")
    with pytest.raises(InputError, match="'day' is ambiguous.*01/08/2024"):
        items(path, **L, query=f"select b, i from data where {LATE}")
    converted = "select * replace (strptime(day, '%d/%m/%Y') as day) from data"
    assert items(path, **L, query=converted, where=LATE) == {"a": 1}


def test_a_quoted_value_is_compared_as_the_columns_type(save):
    path = save("b,i,paid,due,q\n1,a,TRUE,9:58,1.0\n2,b,FALSE,10:00,2.0\n")
    for where in "paid = 'true'", "paid is true", "due = '09:58:00'", "q in ('1')":
        assert items(path, **L, where=where) == {"a": 1}


def test_dates_of_two_spellings_are_not_compared_as_text(save):
    with pytest.raises(InputError, match="'day' is ambiguous.*15/08/2024.*2024-01-31") as error:
        items(save("b,i,day\n1,a,2024-01-31\n2,b,15/08/2024\n3,c,2024-01-02\n"), **L, where=LATE)
    assert "--null" not in str(error.value)


def column(save, *cells):
    """The items are a, b, c, … and the cells are in the column p."""
    return save("b,i,p\n" + "".join(f'1,{item},"{cell}"\n' for item, cell in zip("abcdef", cells, strict=False)))


@pytest.mark.parametrize(
    ("cells", "sql"),
    [
        (["9", "10"], {"query": "select distinct on (b) b, i, p from data order by 1, 3 desc"}),
        (["9", "10"], {"query": "select b, i from (select p, b, i from data order by all desc limit 1)"}),
        (["9", "10"], {"query": "select b, i from data as d where (d).p > '9'"}),
        (["9", "10"], {"query": "select b, i from query_table('data') where p > '9'"}),
        (["9", "10"], {"where": "data['p'] > '9'"}),
        (["9", "10"], {"where": "#3 > '9'"}),
        (["True", "False"], {"where": "p <> 'true'"}),
        (["08:00:00", "09:00:00"], {"where": "p = '09:00'"}),
        (["1.0", "2.50"], {"where": "p in (select p + 1.5 from data)"}),
        (["9.5", "10.50"], {"query": "select b, i from data join (select max(p) as m from data) on p = m"}),
        (["2024-01", "2024-08"], {"where": "p >= '2024-07'"}),
        (["05", "07"], {"where": "p > '06'"}),
        (["May 2024", "Tea", "Jam"], {"where": "p > 'S'"}),
        (["31/01/2024", "15/08/2024"], {"where": "month(strptime(p, '%d/%m/%Y')) = 8"}),
        (["x", "7"], {"where": "try_cast(p as integer) > 5"}),
    ],
    ids=str,
)
def test_sql_sees_the_values_of_a_column_however_it_reaches_them(save, cells, sql):
    assert items(column(save, *cells), **L, **sql) == {"b": 1}


def test_a_join_is_on_numbers(save):
    query = "select b, i from data join (select max(p) as m from data) on p = m"
    assert items(column(save, "9.5", "9.50", "10.5", "10.50"), **L, query=query) == {"c": 1, "d": 1}
    assert items(save("b,i,p,q\n1,a,1.0,1\n2,b,2.50,2.5\n"), **L, where="p in (select q from data)") == {"a": 1, "b": 1}


def test_a_code_is_a_number_only_where_it_is_ordered(save):
    path = save("b,i\n1,7\n2,8\n10,9\n")
    assert items(path, **L, where="b > '5'") == {"9": 1}
    assert items(path, **L, query="select * from data where b like '1%' and i <> '7' order by i") == {"9": 1}
    assert items(save("b,i\n1,7\n2,8\n3,9\nC4,6\n"), **L, query="from data order by b limit 1") == {"7": 1}


def test_a_code_that_is_also_a_number_is_refused_until_it_is_cast(save):
    path = column(save, "1.1", "1.10", "10.5", "9.5")
    with pytest.raises(InputError, match=r"1\.1 and 1\.10") as error:
        groups(path, "p", where="p > '5'")
    [cast] = re.findall(r"write (.*)\.", str(error.value))
    assert groups(path, "p", where=f"{cast} < 10", max_len=1) == [("1.1", 1), ("1.10", 1), ("9.5", 1)]


@pytest.mark.parametrize(
    ("cells", "where"),
    [(["31/01/2024", "15/08/2024", "-", "-", "-"], "p >= '2024-07-01'"), (["4", "10", "?", "?"], "p > '5'")],
)
def test_a_stray_word_counts_once(save, cells, where):
    with pytest.raises(InputError, match="but also .*alphabetically") as error:
        items(path := column(save, *cells), **L, where=where)
    [null] = re.findall(r"--null '?([-?])", str(error.value))
    assert items(path, **L, where=where, null=null) == {"b": 1}


@pytest.mark.parametrize(
    ("cells", "where"),
    [
        (["31/01/2024 08:00 UTC", "15/08/2024 09:00 UTC"], "{} >= '2024-07-01'"),
        (["31JAN2024", "15AUG2024"], "{} between date '2024-07-01' and date '2025-01-01'"),
        (["Wed, 31 Jan 2024", "Thu, 15 Aug 2024"], "{0} > (select min({0}) from data)"),
        (["January 31 2024 8:26 PM", "August 15 2024 9:00 AM"], "{} >= '2024-07-01'"),
        (["$1.50", "$12.00"], "{} > 5"),
        (["1,50 €", "1.200,00 €"], "{} > '5'"),
        (["05", "07"], "{} > '6'"),
    ],
    ids=str,
)
def test_text_is_not_ordered_as_if_it_were_numbers_or_dates(save, cells, where):
    with pytest.raises(InputError, match="|".join(map(re.escape, cells))) as error:
        items(path := column(save, *cells), **L, where=where.format("p"))
    conversion, as_text = re.search(r"conversion such as (.*)\. To .*, write (.*)\.", str(error.value)).groups()
    assert items(path, **L, where=where.format(conversion)) == {"b": 1}
    assert items(path, **L, where=f"{as_text} < '0'") == {
        item: 1 for item, cell in zip("ab", cells, strict=True) if cell < "0"
    }


def test_an_amount_with_a_currency_sign_is_shown_with_its_conversion(save):
    with pytest.raises(InputError, match=r"'\$1\.50'") as error:
        items(path := column(save, "$1.50", "$12.00"), **L, value="p")
    [conversion] = re.findall(r"conversion such as (.*)\. To", str(error.value))
    assert {row.value for row in sqlmine.itemsets(path, **L, value=conversion, min_count=1)} == {1.5, 12, 13.5}


def test_a_nested_json_date_is_cast(save):
    path = save('{"b":1,"i":"a","o":{"d":"2024-01-05"}}\n{"b":2,"i":"b","o":{"d":"2023-01-05"}}', "a.jsonl")
    assert items(path, **L, where="cast(o.d as date) >= date '2024-01-01'") == {"a": 1}


@pytest.mark.parametrize("more", ["", '"two\nlines",NA\n', '  "x",NA\n'])
def test_a_bare_na_is_null_where_all_other_text_is_quoted(save, more):
    path = save('"V1","V2"\n"tea","jam"\n"tea",NA\nNA,NA\n\n"NA",NA\n' + more)
    result = sqlmine.itemsets(path, item="*", min_count=1, max_len=1)
    assert {"tea": 2, "jam": 1, "NA": 1}.items() <= {row.items[0]: row.count for row in result}.items()
    assert result.summary.baskets == 4 + bool(more)
    assert "bare NA as NULL" in " ".join(result.summary.notes)
    assert baskets(save('"tea",NA\n"NA"\n')) == [["tea"], ["NA"]]


@pytest.mark.parametrize(("text", "shape"), [("b,i\n1,NA\n2,ZA\n", L), ("NA\nZA\n", {"basket_per_line": True})])
def test_na_in_text_stays_unless_the_user_says_so(save, text, shape):
    assert items(path := save(text), **shape) == {"NA": 1, "ZA": 1}
    assert items(path, **shape, **advice(notes(path, **shape), "null")) == {"ZA": 1}


def test_codes_that_are_one_number_stay_apart(save):
    assert groups(save(VERSIONS), "v") == [("1.1", 2), ("1.10", 1)]
    assert groups(save(VERSIONS), "w", query="select b, i, v as w from data") == [("1.1", 2), ("1.10", 1)]
    assert items(save(VERSIONS), **L, query="select b, v as i from data") == {"1.1": 2, "1.10": 1}
    assert items(save(VERSIONS), attributes="v", bins="v=exact") == {"v=1.1": 2, "v=1.10": 1}


def test_prices_are_numbers_however_they_are_spelled(save):
    assert items(save(VERSIONS), **L, where="v = 1.1 and v > 1") == {"a": 3}
    [row] = sqlmine.itemsets(
        save(VERSIONS), **L, query="select b, i, v from data group by b, i, v", value="v", min_count=1
    )
    assert row.value == pytest.approx(3.3)
    assert items(save(VERSIONS + "4,a,7\n"), attributes="v", bins="v=5", merge="none") == {
        "v=(-inf, 5)": 3,
        "v=[5, inf)": 1,
    }


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["10", "9"], [9, 10]),
        (["10.5", "9"], [9.0, 10.5]),
        (["10.00", "9.50"], [Decimal("9.50"), Decimal("10.00")]),
        (["1.10", "1.2"], ["1.10", "1.2"]),
        (["+44", "1"], ["+44", "1"]),
        (["13/02/2024", "14/01/2024"], [date(2024, 1, 14), date(2024, 2, 13)]),
    ],
)
def test_groups_are_in_order_and_as_written(save, texts, values):
    path = save("b,i,v\n" + "".join(f"1,a,{text}\n" for text in texts))
    assert [repr(value) for value, _ in groups(path, "v")] == list(map(repr, values))


@pytest.mark.parametrize(
    "codes", [["10-11-12", "01-02-03", "1-2-3"], ["2024-01-02", "2024-1-2"], [10**20 + 1, 10**20 + 2], [2**64 - 1, -1]]
)
def test_json_codes_stay_as_written(save, codes):
    records = [{"b": code, "i": code, "list": [code], "lines": [{"sku": code, "qty": 1}]} for code in codes]
    path = save(json.dumps(records), "a.json")
    for shape in L, {"item_list": "list"}, {"item_list": "lines.sku"}:
        assert items(path, **shape) == {str(code): 1 for code in codes}
    assert sqlmine.itemsets(path, **L, min_count=1).summary.baskets == len(codes)


def test_json_keeps_its_numbers_and_its_dates_can_be_compared(save):
    rows = [(1, "2024-01-31", 1.5, "12", 1), (2, "2024-08-15", float("nan"), "13", "NA"), (3, "", -999, None, 3)]
    path = save("\n".join(json.dumps(dict(zip("idpzm", row, strict=True))) for row in rows), "a.jsonl")
    assert table(path, nulls=["-999"])[1] == [
        (1, date(2024, 1, 31), 1.5, "12", 1),
        (2, date(2024, 8, 15), None, "13", None),
        (3, None, None, None, 3),
    ]
    assert table(save("[[1, 2], [3]]", "a.json")) == (["json"], [([1, 2],), ([3],)])
    assert table(save('{"a": {"": 1, "x": 2}, "b": {"k": 1, "K": 2}}', "a.json"))[1] == [
        ('{"":1,"x":2}', '{"k":1,"K":2}')
    ]


def in_each_format(folder, header, rows):
    yield write(folder, "".join(",".join(map(str, row)) + "\n" for row in [header, *rows]))
    yield write(folder, json.dumps([dict(zip(header, row, strict=True)) for row in rows]), "a.json")
    yield workbook(folder / "a.xlsx", one=[header, *rows])


def test_one_hot_columns_that_differ_in_case_are_two_items(tmp_path):
    header, rows = ["Tea", "tea", "tea_1"], [[1, 1, 1], [1, 1, 0], [1, 0, 0]]
    pyarrow.parquet.write_table(pyarrow.table(list(zip(*rows, strict=True)), header), tmp_path / "a.parquet")
    for path in *in_each_format(tmp_path, header, rows), tmp_path / "a.parquet":
        assert items(path, one_hot="*") == {"Tea": 3, "tea": 2, "tea_1": 1}
    write(tmp_path, "tea,Tea\n1,0\n", "more.csv")
    assert items(tmp_path / "*.csv", one_hot="*") == {"Tea": 3, "tea": 3, "tea_1": 1}


def test_a_no_break_space_is_a_space(tmp_path, save):
    for path in in_each_format(tmp_path, ["b", "i"], [[1, "green tea"], [2, "green\u00a0tea"]]):
        assert items(path, **L) == {"green tea": 2}
    assert items(save('[{"l": ["a b"]}, {"l": ["a\\u00a0b"]}]', "a.json"), item_list="l") == {"a b": 2}
    assert baskets(save("a\u00a0b,c\n")) == [["a b", "c"]]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("id,items\n1,tea,jam,oil\n2,tea\n", {}),
        ('id,items,,\n1,"tea","jam",oil\n2,tea,,\n', {}),
        ("id;items\n1;tea;jam;oil\n2;tea\n", {}),
        ("id,items\n1,{tea,jam,oil}\n2,{tea}\n", {}),
        ('id,items\n1,["tea","jam","oil"]\n2,["tea"]\n', {}),
        ("id,items\n1,Tea, jam, oil!\n2,tea\n", {"item_list": None, "words": "items"}),
        ("1,tea,jam,oil\n2,tea\n", {"no_header": True, "basket": "column0", "item_list": "column1"}),
        ('1,"tea,jam,oil",x\n2,tea\n', {"no_header": True, "basket": "column0", "item_list": "column1"}),
    ],
)
def test_the_last_column_takes_the_rest_of_the_row(save, text, options):
    assert items(save(text), **{"basket": "id", "item_list": "items"} | options) == {"tea": 2, "jam": 1, "oil": 1}


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("1 -1 2 -1 -2\n", "SPMF"),
        ("@CONVERTED_FROM_TEXT\n@ITEM=1=tea\n1 2\n", "SPMF"),
        ("3 5 1:30:1 3 5\n", "SPMF"),
        ("% notes\n@relation shop\n@attribute 'tea' {t}\n@data\nt,?\n", "ARFF"),
    ],
)
@pytest.mark.parametrize("separator", [None, " "])
def test_other_formats_are_not_taken_for_baskets(save, text, format, separator):
    with pytest.raises(InputError, match=format):
        baskets(save(text), separator)
