import csv
import io
import json
import os
import shutil
import signal
import stat
import subprocess
import sys
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import duckdb
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sqlmine.errors import InputError, RunError
from sqlmine.input.saved import saved_query
from sqlmine.output.atomic import atomic_path
from sqlmine.output.export import export, stream
from sqlmine.output.paths import check_output
from sqlmine.quoting import literal

FORMATS = ["csv", "jsonl", "parquet"]
ORDER = "lift desc, count desc"
METADATA = {
    "format": 1,
    "version": "0.1.0",
    "kind": "rules",
    "source": "it's <牛奶> \\x41",
    "options": {"min_confidence": "1/4"},
    "baskets": 12,
    "items": 9,
    "min_count": 2,
}
RULES = r"""
    select antecedent, consequent, n::bigint as count, n / 12 as support, n / a as confidence, n * 12 / (a * c) as lift,
        a::bigint as antecedent_count, c::bigint as consequent_count, 12::bigint as total_baskets
    from (values
        (['007', 'salt, sea'], ['7'], 2, 3, 7),
        (['say "hi"', 'it''s'], ['{{ x }}', '牛奶'], 3, 3, 3),
        (['<b>&amp;</b>', 'two' || chr(10) || 'lines\'], ['=1+1'], 2, 7, 11),
        (['7'], ['NULL'], 4, 7, 4)
    ) as t (antecedent, consequent, n, a, c)
"""
ITEMSETS = """
    select items, len(items) as length, n::bigint as count, n / 12 as support, 12::bigint as total_baskets
    from (values ([3], 9), ([-1, 3], 5), ([-1, 3, 20], 2)) as t (items, n)
"""
HEADER = "antecedent,consequent,count,lift\n"
PMML = "{http://www.dmg.org/PMML-4_4}"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits and permissions")


@pytest.fixture
def con():
    with duckdb.connect() as con:
        con.execute(f"create table rules as {RULES}; create table itemsets as {ITEMSETS}")
        yield con


def save(con, query, path, order=ORDER, **metadata):
    con.execute(f"create or replace table result as {query}")
    export(con, "result", order, METADATA | metadata, path, replace=True)
    return path


def load(con, path):
    return con.sql(saved_query(con, str(path))[0])


def assert_loads_back(con, query, path, order=ORDER, *, same_types=True):
    loaded, original = load(con, save(con, query, path, order)), con.sql(f"from result order by {order}")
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
    assert_loads_back(con, "from itemsets", path, "count", same_types=False)
    assert_loads_back(con, "select count::varchar as basket, count > 4 as holds from itemsets", path, "basket")
    huge = f"select * replace ([{10**30 + 1}] as items), {10**30 + 1} as value from itemsets"
    assert_loads_back(con, huge, path, "count", same_types=False)


texts = st.text(st.sampled_from("'=+-@\t\r\n\",;\\ #a0é\ufeff"), max_size=5)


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
            assert_loads_back(con, query, folder / f"result.{format}", "count")
    with (folder / "result.csv").open(newline="", encoding="utf-8") as file:
        for *others, number in csv.reader(file):
            assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in others)
            assert number != "-inf"


def test_the_text_of_csv_and_json_lines(con, tmp_path):
    query = """
        select '-5' as "=g", -5 as n, date '2026-01-02' as day, ['a', 'é'] as items, ['inf'::double] as list,
            -0.5::double as phi, 'inf'::double as conviction, null::double as zhang, 21.50::decimal(38, 2) as value
    """
    assert save(con, query, tmp_path / "a.CSV", "n").read_bytes().decode() == (
        "'=g,n,day,items,list,phi,conviction,zhang,value\n"
        '\'-5,-5,2026-01-02,"[""a"",""é""]","[""Infinity""]",-0.5,inf,,21.50\n'
    )
    assert save(con, query, tmp_path / "a.jsonl", "n").read_bytes().decode() == (
        '{"=g":"-5","n":-5,"day":"2026-01-02","items":["a","é"],"list":["Infinity"],'
        '"phi":-0.5,"conviction":"Infinity","zhang":null,"value":21.50}\n'
    )


@pytest.mark.parametrize(
    "value",
    ["interval 1 day", "'=x'::enum('=x')", "'=x'::blob", "{'a': 1}", "map {'=': 1}", "[1.5, 2]::float[2]", "uuid()"],
)
def test_a_group_of_any_type_is_written(con, tmp_path, value):
    query = f"select {value} as g, * from rules"
    assert all(load(con, save(con, query, tmp_path / f"a.{format}")).shape == (4, 10) for format in FORMATS)
    assert not any(line.startswith(("=", "-")) for line in (tmp_path / "a.csv").read_text("utf-8").splitlines())


def test_json_lines_keeps_the_type_of_a_group(con, tmp_path):
    query = "select 7::bigint as a, 0.1::double as b, true as c, '2026-01-02' as d, ['x'] as e, * from rules"
    assert_loads_back(con, query, tmp_path / "a.jsonl")


@pytest.mark.parametrize("format", FORMATS)
def test_rows_are_sorted_by_value_and_the_connection_is_left_as_it_was(con, tmp_path, format):
    con.execute("set preserve_insertion_order = false")
    con.execute("create table big as select [(i * 7919) % 300007] as items, i as count from range(300007) as t (i)")
    state = "select name, value from duckdb_settings() union all select name, '' from (show all tables)"
    before = con.execute(state).fetchall()
    export(con, "big", "items desc", METADATA, tmp_path / f"a.{format}", replace=False)
    query, _ = saved_query(con, str(tmp_path / f"a.{format}"))
    assert sorted(con.execute(state).fetchall()) == sorted(before)
    with duckdb.connect() as other:
        assert other.execute(f"select items[1] from ({query})").fetchall() == [(i,) for i in range(300006, -1, -1)]


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_a_stream_has_the_bytes_of_the_file(con, tmp_path, format):
    stream(con, "rules", ORDER, format, out := io.BytesIO())
    assert out.getvalue() == save(con, "from rules", tmp_path / f"a.{format}").read_bytes()


def test_a_closed_pipe_is_left_to_the_caller(con):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb", buffering=0) as out, pytest.raises(BrokenPipeError):
        stream(con, "rules", ORDER, "csv", out)


@pytest.mark.parametrize("format", FORMATS)
def test_a_path_is_taken_literally(con, tmp_path, format):
    (folder := tmp_path / "store=it's").mkdir()
    save(con, "from itemsets", folder / f"a1.{format}", "count")
    assert_loads_back(con, "from rules", folder / f"a[1].{format}")
    assert_loads_back(con, "from rules", folder / f"{'x' * 240}.{format}")


def test_only_parquet_carries_metadata(con, tmp_path):
    found = [saved_query(con, str(save(con, "from rules", tmp_path / f"a.{format}")))[1] for format in FORMATS]
    assert found == [None, None, METADATA]


@pytest.mark.parametrize(("format", "message"), [(2, "newer sqlmine"), ("x", "damaged")])
def test_unknown_metadata_is_refused(con, tmp_path, format, message):
    with pytest.raises(InputError, match=message):
        load(con, save(con, "from rules", tmp_path / "a.parquet", format=format))


def test_parquet_from_another_program_must_hold_a_result(con, tmp_path):
    path = str(tmp_path / "a.parquet")
    con.table("rules").write_parquet(path)
    assert saved_query(con, path)[1] is None
    for query, message in [("select 1 as a", "no sqlmine result"), ("select 'a' as items, 1 as count", "lists")]:
        con.sql(query).write_parquet(path)
        with pytest.raises(InputError, match=message):
            saved_query(con, path)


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
        ("a.csv", None, "No such file"),
        ("a.xlsx", "", r"\.csv, \.jsonl or \.parquet"),
        ("a.csv", "", "no sqlmine result"),
        ("a.csv", "order_id,product\n1,tea\n", "no sqlmine result"),
        ("a.csv", HEADER.encode("utf-16"), "UTF-8"),
        ("a.csv", HEADER + "{tea},[1],2,1.5\n", "'antecedent' holds '{tea}'"),
        ("a.csv", HEADER + "[1],,2,1.5\n", "'consequent' holds ''"),
        ("a.csv", HEADER + "[1],[2],20.000,1.5\n", "'20.000', which is not a whole number"),
        ("a.csv", HEADER + '[1],[2],2,"1,500"\n', "'1,500', which is not a number"),
        ("a.csv", HEADER + "[1],[2],2,1.5\n[1],[3", "Line: 3"),
        ("a.csv", HEADER + '[1],[2],2,1.5\n"[1,3', "Line: 3"),
        ("a.csv", HEADER + "[1],[2],2,1,5\n", "Line: 2"),
        ("a.csv", HEADER + "[1],[2],2,1.5\r\n[1],[3],2,1.5\n", "line end"),
        ("a.csv", HEADER + "[1],[2],2,NaN\n", "'NaN', which is not a number"),
        ("a.csv", "antecedent,consequent,lift,Lift\n", "more than one column named 'lift'"),
        ("a.jsonl", '{"a": 1}\n', "no sqlmine result"),
        ("a.jsonl", "[1]\n", "JSON object"),
        ("a.jsonl", '{"items": [1], "count": 2}\n{"items": [', "Malformed JSON"),
        ("a.jsonl", '{"items": "tea", "count": 2}\n', "not a JSON list"),
        ("a.parquet", "not Parquet at all", "Cannot load"),
    ],
)
def test_a_file_that_is_no_result_is_refused(con, tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(InputError, match=message):
        saved_query(con, str(tmp_path / name))


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("a.xlsx", {}, r"\.csv, \.jsonl, \.parquet, \.html, \.pmml"),
        ("a.pmml", {"kind": "recommend"}, "rules or itemsets"),
        ("a.html", {"kind": "baskets"}, "rules or itemsets"),
        ("missing/a.csv", {}, "no folder"),
        ("x" * 300 + "/a.csv", {}, "Cannot write"),
        ("folder.csv", {"replace": True}, "not a file"),
        ("data.csv", {}, "--replace"),
        ("data.csv", {"replace": True, "inputs": ["gone.csv", "data.csv"]}, "is an input"),
        ("data.csv", {"replace": True, "inputs": ["d*.csv"]}, "is an input"),
        ("soft.csv", {"replace": True, "inputs": ["data.csv"]}, "is an input"),
        ("hard.csv", {"replace": True, "inputs": ["data.csv"]}, "is an input"),
    ],
)
def test_a_bad_output_path_is_refused(tmp_path, monkeypatch, name, arguments, message):
    monkeypatch.chdir(tmp_path)
    Path("data.csv").touch()
    Path("soft.csv").symlink_to("data.csv")
    Path("hard.csv").hardlink_to("data.csv")
    Path("folder.csv").mkdir()
    check_output(Path("data.csv"), replace=True, inputs=["other.csv"], kind="rules")
    check_output(Path("new.PMML"), replace=False, inputs=["data.csv"], kind="itemsets")
    with pytest.raises(InputError, match=message):
        check_output(Path(name), **{"replace": False, "inputs": [], "kind": "rules"} | arguments)


def test_an_unwritable_folder_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere
    with pytest.raises(InputError, match="not writable"):
        check_output(tmp_path / "a.csv", replace=False, inputs=[], kind="rules")


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    path = tmp_path / "a.csv"
    with pytest.raises(RunError, match="appeared"), atomic_path(path, replace=False) as temporary:
        temporary.write_text("ours")
        path.write_text("theirs")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["theirs"]


def test_of_two_runs_that_write_one_file_the_later_wins(tmp_path):
    path = tmp_path / "a.csv"
    with pytest.raises(RunError, match="Another run"), atomic_path(path, replace=True) as earlier:
        earlier.write_text("earlier")
        with atomic_path(path, replace=True) as later:
            later.write_text("later")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["later"]


@posix_only
def test_a_file_has_ordinary_permissions_and_is_written_through_a_link(con, tmp_path):
    (ordinary := tmp_path / "a.csv").touch()
    mode = stat.S_IMODE(ordinary.stat().st_mode)
    (link := tmp_path / "link.csv").symlink_to(ordinary)
    save(con, "from rules", link)
    assert link.is_symlink() and len(load(con, ordinary)) == 4
    assert stat.S_IMODE(ordinary.stat().st_mode) == mode


def export_in_child(path, set_up):
    script = f"""
import os, resource, signal, sys, duckdb
from pathlib import Path
from sqlmine.errors import RunError
from sqlmine.output.export import export
con = duckdb.connect()
con.execute("create table t as select [md5(i::varchar)] as items, i / 1e4 as support from range(9999) as t (i)")
{set_up}
try:
    export(con, "t", "support", {METADATA | {"kind": "itemsets"}!a}, Path(sys.argv[1]), replace=True)
except RunError as error:
    print(error)
"""
    root = Path(__file__).parent.parent
    return subprocess.run([sys.executable, "-B", "-c", script, path], cwd=root, capture_output=True, text=True)


@posix_only
@pytest.mark.parametrize("format", [*FORMATS, "pmml"])
def test_a_write_that_runs_out_of_room_keeps_the_old_file(tmp_path, format):
    (path := tmp_path / f"a.{format}").write_text("old")
    child = export_in_child(path, "resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))")
    assert child.stdout == f"Could not write {path}: File too large.\n"
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@posix_only
def test_a_killed_run_keeps_the_old_file_and_the_next_run_tidies_up(con, tmp_path):
    (path := tmp_path / "a.csv").write_text("old")
    child = export_in_child(path, "os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)")
    assert child.returncode == -signal.SIGKILL
    assert path.read_text() == "old"
    other = save(con, "from rules", tmp_path / "b.csv")
    assert len(list(tmp_path.iterdir())) == 3
    save(con, "from rules", path)
    assert set(tmp_path.iterdir()) == {path, other}


def test_a_report_is_written_by_way_of_the_temporary_file(con, tmp_path, monkeypatch):
    monkeypatch.setattr("sqlmine.output.report.write_report", lambda con, table, metadata, path: path.write_text(table))
    assert save(con, "from rules", tmp_path / "a.HTML").read_text() == "result"


def read_pmml(path):
    model = ElementTree.parse(path).find(f"{PMML}AssociationModel")
    items = {item.get("id"): item.get("value") for item in model.iter(f"{PMML}Item")}
    itemsets = {each.get("id"): [items[ref.get("itemRef")] for ref in each] for each in model.iter(f"{PMML}Itemset")}
    rules = [
        (itemsets[rule.get("antecedent")], itemsets[rule.get("consequent")])
        + tuple(float(rule.get(measure)) for measure in ("support", "confidence", "lift"))
        for rule in model.iter(f"{PMML}AssociationRule")
    ]
    assert (int(model.get("numberOfItemsets")), int(model.get("numberOfRules"))) == (len(itemsets), len(rules))
    return model, list(itemsets.values()), rules


def test_pmml_holds_the_rules_and_what_made_them(con, tmp_path):
    model, itemsets, rules = read_pmml(path := save(con, "from rules", tmp_path / "a.pmml"))
    assert rules == con.sql(f"select #1, #2, support, confidence, lift from rules order by {ORDER}").fetchall()
    assert len(itemsets) == 7
    stated = [float(model.get(name)) for name in ("numberOfTransactions", "minimumSupport", "minimumConfidence")]
    assert stated == [12, 2 / 12, 0.25]
    assert json.loads(ElementTree.parse(path).find(f".//{PMML}Extension").get("value")) == METADATA


def test_pmml_names_absent_items(con, tmp_path):
    query = "select * replace ([1] as antecedent, []::int[] as consequent), [2] as antecedent_absent,"
    query += " [count] as consequent_absent from rules where count = 3"
    assert read_pmml(save(con, query, tmp_path / "a.pmml"))[2] == [(["1", "not 2"], ["not 3"], 0.25, 1, 4)]
    path = save(con, "select *, [8] as absent from itemsets", tmp_path / "a.pmml", "count desc", kind="itemsets")
    assert read_pmml(path)[1][:2] == [["3", "not 8"], ["-1", "3", "not 8"]]


def test_pmml_of_no_rules_is_an_empty_model(con, tmp_path):
    path = save(con, "from rules where false", tmp_path / "a.pmml", options={}, baskets=0, min_count=None)
    assert read_pmml(path)[1:] == ([], [])


@pytest.mark.parametrize(
    ("query", "options", "message"),
    [
        ("select 'north' as store, * from rules", {"by": ["store"]}, "--by"),
        ("select * replace (['a' || chr(1)] as antecedent) from rules", {}, "XML forbids"),
        ("select * replace (['not x'] as antecedent), ['x'] as consequent_absent from rules", {}, "absence"),
    ],
)
def test_pmml_refuses_what_it_cannot_hold(con, tmp_path, query, options, message):
    with pytest.raises(InputError, match=message):
        save(con, query, tmp_path / "a.pmml", options=options)
    assert not list(tmp_path.iterdir())


@pytest.fixture(scope="module")
def arules():
    """Runs an R expression on the model `m` of a PMML file, and gives the data frame that it makes."""
    rscript = os.environ.get("SQLMINE_RSCRIPT") or shutil.which("Rscript")
    if not rscript or subprocess.run([rscript, "-e", "library(arules); library(XML)"], capture_output=True).returncode:
        pytest.skip("needs R with the packages arules and XML: put Rscript on PATH, or name it in SQLMINE_RSCRIPT")

    def run(path, frame):
        script = (
            "library(arules); m <- read.PMML(commandArgs(TRUE)); "
            "joined <- function(x) sapply(LIST(x), paste, collapse = '|'); "
            f"write.table(data.frame({frame}), sep = ',', qmethod = 'double', row.names = FALSE, col.names = FALSE)"
        )
        environment = os.environ | {"LC_ALL": "C.UTF-8"}
        text = subprocess.check_output([rscript, "-e", script, path], env=environment, encoding="utf-8")
        rows = csv.reader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC)
        return [
            [set(cell.split("|")) if isinstance(cell, str) else pytest.approx(cell) for cell in row] for row in rows
        ]

    return run


def test_arules_reads_the_same_rules(con, tmp_path, arules):
    loaded = arules(save(con, "from rules", tmp_path / "a.pmml"), "joined(lhs(m)), joined(rhs(m)), quality(m)")
    rows = con.sql(f"select #1, #2, support, confidence, lift from rules order by {ORDER}").fetchall()
    assert loaded == [[set(antecedent), set(consequent), *measures] for antecedent, consequent, *measures in rows]


def test_arules_reads_the_same_itemsets(con, tmp_path, arules):
    path = save(con, "from itemsets", tmp_path / "a.pmml", "count desc", kind="itemsets")
    expected = [[{"3"}, 9 / 12], [{"-1", "3"}, 5 / 12], [{"-1", "3", "20"}, 2 / 12]]
    assert arules(path, "joined(items(m)), quality(m)$support") == expected
