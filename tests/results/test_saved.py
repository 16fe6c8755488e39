"""A saved result loads back with its values and types."""

import csv
import json
from decimal import Decimal

import duckdb
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.quoting import literal, order_by
from sqlmine.model.errors import InputError
from sqlmine.results.saved import saved_query
from tests.saving import BY_COUNT, FORMATS, METADATA, ORDER, load, results, save

HEADER = "antecedent,consequent,count,lift\n"


@pytest.fixture
def con():
    with results() as con:
        yield con


def assert_loads_back(con, query, path, order=ORDER, *, same_types=True):
    loaded, original = load(con, save(con, query, path, order)), con.sql(f"from result order by {order_by(order)}")
    assert loaded.columns == original.columns
    assert loaded.fetchall() == original.fetchall()
    assert not same_types or loaded.types == original.types


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "query",
    [
        "from rules",
        "from rules where false",
        "select *, 'inf'::double as conviction, null::double as phi, -1e-320 as zhang, '-inf'::double as leverage"
        " from rules",
        "select *, 12345678901234567890.123456789::decimal(38, 9) * (count - 3) as value,"
        " (count / 4)::decimal(38, 2) as basket_value from rules",
        "select *, count / 7 as value, 1e300 as basket_value from rules",
        "select *, count as previous_count, lift as previous_lift from rules",
        """select '007' as "=a""b", if(count = 2, '', null) as value, '[1]' as items, ' x ' as "a/~.", * from rules""",
        "select * replace ([count] as antecedent, []::bigint[] as consequent), []::bigint[] as antecedent_absent,"
        " [-count] as consequent_absent, ['1'] as antecedent_labels, ['x'] as consequent_absent_labels from rules",
        "select * replace ([count / 7, 1e30] as antecedent, [1.0::double] as consequent) from rules",
        "select * replace ([true] as antecedent, [false] as consequent) from rules",
        "select '01' as basket, 'tea' as item, count as rank, confidence, lift, antecedent, count from rules",
    ],
)
def test_a_result_loads_back_with_its_values_and_types(con, tmp_path, format, query):
    assert_loads_back(con, query, tmp_path / f"result.{format}")


@pytest.mark.parametrize("format", FORMATS)
def test_itemsets_baskets_and_huge_integers_load_back(con, tmp_path, format):
    path = tmp_path / f"result.{format}"
    assert_loads_back(con, "from itemsets", path, BY_COUNT, same_types=False)
    assert_loads_back(
        con, "select count::varchar as basket, count > 4 as holds from itemsets", path, (("basket", False),)
    )
    huge = f"select * replace ([{10**30 + 1}] as items), {10**30 + 1} as value from itemsets"
    assert_loads_back(con, huge, path, BY_COUNT, same_types=False)


texts = st.text(st.sampled_from("'=+-@\t\r\n\",;\\ #a0é\ufeff"), max_size=5)


@pytest.mark.slow
@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(st.none() | texts, st.lists(texts, max_size=3), st.floats(allow_nan=False)), min_size=1))
@example([(text, [text], -1.5) for text in ("=A1", "'=A1", "''=A1", "'", "-5", "\r", "@x", "+x", "\tx", "a\r\nb")])
def test_any_text_and_double_loads_back_and_no_cell_is_a_formula(tmp_path_factory, rows):
    folder = tmp_path_factory.mktemp("any")
    values = ", ".join(
        f"({literal(group)}::varchar, {literal(items)}::varchar[], {index}::bigint, '{number!r}'::double)"
        for index, (group, items, number) in enumerate(rows)
    )
    with duckdb.connect() as con:
        for format in FORMATS:
            query = f"""from (values {values}) as t ("@group", items, count, support)"""
            assert_loads_back(con, query, folder / f"result.{format}", BY_COUNT)
    with (folder / "result.csv").open(newline="", encoding="utf-8") as file:
        for *others, number in csv.reader(file):
            assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in others)
            assert number != "-inf"


def test_json_lines_keeps_the_type_of_a_group(con, tmp_path):
    query = "select 7::bigint as a, 0.1::double as b, true as c, '2026-01-02' as d, ['x'] as e, * from rules"
    assert_loads_back(con, query, tmp_path / "a.jsonl")


@pytest.mark.parametrize("format", FORMATS)
def test_a_path_is_taken_literally(con, tmp_path, format):
    (folder := tmp_path / "store=it's").mkdir()
    save(con, "from itemsets", folder / f"a1.{format}", BY_COUNT)
    assert_loads_back(con, "from rules", folder / f"a[1].{format}")
    assert_loads_back(con, "from rules", folder / f"{'x' * 240}.{format}")


def test_only_parquet_carries_metadata(con, tmp_path):
    found = [saved_query(DuckDB(con), str(save(con, "from rules", tmp_path / f"a.{format}")))[1] for format in FORMATS]
    assert found == [None, None, METADATA]


@pytest.mark.parametrize(("format", "message"), [(3, "newer sqlmine"), ("x", "damaged")])
def test_unknown_metadata_is_refused(con, tmp_path, format, message):
    path, metadata = tmp_path / "a.parquet", literal(json.dumps(METADATA | {"format": format}))
    con.execute(f"copy rules to {literal(str(path))} (kv_metadata {{sqlmine: {metadata}}})")
    with pytest.raises(InputError, match=message):
        load(con, path)


def test_parquet_from_another_program_must_hold_a_result(con, tmp_path):
    path = str(tmp_path / "a.parquet")
    con.table("rules").write_parquet(path)
    assert saved_query(DuckDB(con), path)[1] is None
    for query, message in [("select 1 as a", "no sqlmine result"), ("select 'a' as items, 1 as count", "lists")]:
        con.sql(query).write_parquet(path)
        with pytest.raises(InputError, match=message):
            saved_query(DuckDB(con), path)


@pytest.mark.parametrize(
    "text",
    [
        '\ufeffantecedent,consequent,count,lift,value\r\n"[""007""]","[""a""]",2,1.5,21.5\r\n,,,,\r\n',
        'Rules;;;;\n\nAntecedent; Consequent ;COUNT;Lift;Value\n"[""007""]";"[""a""]";2,00;1,5;21,5\n',
        ',antecedent,consequent,count,lift,value,\n0,"[""007""]"," [""a""] ", 2 ,1.5E+00,21.50,',
        'antecedent\tconsequent\tcount\tlift\tvalue\n["007"]\t["a"]\t2\t1.5\t21.5\n',
    ],
)
def test_a_csv_that_passed_through_a_spreadsheet_loads(con, tmp_path, text):
    (path := tmp_path / "a.csv").write_bytes(text.encode())
    loaded = load(con, path)
    assert loaded.columns == ["antecedent", "consequent", "count", "lift", "value"]
    assert loaded.fetchall() == [(["007"], ["a"], 2, 1.5, Decimal("21.5"))]


def test_rearranged_columns_are_known_by_name(con, tmp_path):
    assert_loads_back(con, "select 0.5::double as phi, lift, * exclude lift from rules", tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", None, "no file"),
        ("a.xlsx", "a,b", "as a workbook"),
        ("a.csv", "", "empty"),
        ("a.csv", "order_id,product\n1,tea\n", "no sqlmine result"),
        ("a.csv", HEADER.encode("utf-16"), "UTF-8"),
        ("a.csv", HEADER + "{tea},[1],2,1.5\n", "'antecedent' holds '{tea}'"),
        ("a.csv", HEADER + "[1],,2,1.5\n", "'consequent' holds ''"),
        ("a.csv", HEADER + "[1],[2],20.000,1.5\n", "'20.000', which is not a whole number"),
        ("a.csv", HEADER + '[1],[2],2,"1,500"\n', "'1,500', which is not a number"),
        ("a.csv", HEADER + "[1],[2],2,1.5\n[1],[3", "line 3"),
        ("a.csv", HEADER + '[1],[2],2,1.5\n"[1,3', "line 3"),
        ("a.csv", HEADER + "[1],[2],2,1,5\n", "line 2"),
        ("a.csv", HEADER + "[1],[2],2,1.5\r\n[1],[3],2,1.5\n", "line end"),
        ("a.csv", HEADER + "[1],[2],2,NaN\n", "'NaN', which is not a number"),
        ("a.csv", "antecedent,consequent,lift,Lift\n", "more than one column named 'lift'"),
        ("a.jsonl", '{"a": 1}\n', "no sqlmine result"),
        ("a.jsonl", "[1]\n", "JSON object"),
        ("a.jsonl", '{"items": [1], "count": 2}\n{"items": [', "Malformed JSON"),
        ("a.jsonl", '{"items": "tea", "count": 2}\n', "not a JSON list"),
        ("a.parquet", "not Parquet at all", "Cannot read"),
    ],
)
def test_a_file_that_is_no_result_is_refused(con, tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(InputError, match=message):
        saved_query(DuckDB(con), str(tmp_path / name))
