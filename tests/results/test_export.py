import csv
import io
import json
import os
import re
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import duckdb
import pytest

import sqlmine
from sqlmine.db.quoting import order_by
from sqlmine.model.errors import InputError, RunError
from sqlmine.model.kinds import BASKETS, ITEMSETS, OFFERS, RULES, ascending
from sqlmine.results import formulas
from sqlmine.results.atomic import atomic_path
from sqlmine.results.export import export, stream
from sqlmine.results.paths import check_output
from tests.helpers import LINES, lines, run
from tests.running import ROOT
from tests.saving import BY_COUNT, FORMATS, METADATA, ORDER, load, results, save

PMML = "{http://www.dmg.org/PMML-4_4}"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits and permissions")


@pytest.fixture
def con():
    with results() as con:
        yield con


def test_the_text_of_csv_and_json_lines(con, tmp_path):
    query = """
        select '-5' as "=g", -5 as n, date '2026-01-02' as day, ['a', 'é'] as items, ['inf'::double] as list,
            -0.5::double as phi, 'inf'::double as conviction, null::double as zhang, 21.50::decimal(38, 2) as value
    """
    assert save(con, query, tmp_path / "a.CSV", ascending(["n"])).read_bytes().decode() == (
        "'=g,n,day,items,list,phi,conviction,zhang,value\n"
        '\'-5,-5,2026-01-02,"[""a"",""é""]","[""Infinity""]",-0.5,inf,,21.50\n'
    )
    assert save(con, query, tmp_path / "a.jsonl", ascending(["n"])).read_bytes().decode() == (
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


def test_no_cell_is_a_formula_whatever_the_delimiter_and_each_can_be_undone(con, tmp_path):
    rng, pieces = Random(1), [*"=+-@\uff1d\uff0b\uff0d\uff20;;,\t\r\n'\" a\\", "'\u2060"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 6))) for _ in range(3000)]
    con.execute("create table texts as select unnest($1) as text, unnest(range(len($1))) as n", [texts])
    path = save(con, 'select n, text as "a;=b", [text] as items from texts', tmp_path / "a.csv", ascending(["n"]))
    for delimiter in ",;\t":
        with path.open(encoding="utf-8", newline="") as file:
            cells = [cell for row in csv.reader(file, delimiter=delimiter) for cell in row]
        assert [cell for cell in cells if re.match(" *[-=+@\uff1d\uff0b\uff0d\uff20]", cell)] == []
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    assert formulas.unguarded(header[1]) == "a;=b"
    assert [(cell, json.loads(items)) for _, cell, items in rows] == [
        (formulas.guarded(each), [each]) for each in texts
    ]
    assert not any(cell[0] in "\t\r\n" for _, cell, _ in rows)
    assert [formulas.unguarded(cell) for _, cell, _ in rows] == texts
    undone = f"select {formulas.unguarded_sql(formulas.guarded_sql('text'))} from texts order by n"
    assert [text for (text,) in con.sql(undone).fetchall()] == texts


@pytest.mark.parametrize("cell", ["'\uff1dx", "\uff1dx", "a;'=b", "a;=b", "'\nx", "' =x"])
def test_an_apostrophe_that_was_no_guard_in_older_files_is_none_now(cell):
    assert formulas.unguarded(cell) == cell


@pytest.mark.parametrize("format", FORMATS)
def test_rows_are_sorted_by_value_and_the_connection_is_left_as_it_was(con, tmp_path, format):
    con.execute("set preserve_insertion_order = false")
    con.execute("create table big as select [(i * 7919) % 300007] as items, i as count from range(300007) as t (i)")
    state = "select name, value from duckdb_settings() union all select name, '' from (show all tables)"
    before = con.execute(state).fetchall()
    export(con, "big", (("items", True),), METADATA, tmp_path / f"a.{format}", replace=False)
    assert sorted(con.execute(state).fetchall()) == sorted(before)
    with duckdb.connect() as other:
        assert load(other, tmp_path / f"a.{format}").select("items[1]").fetchall() == [
            (i,) for i in range(300006, -1, -1)
        ]


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_a_stream_has_the_bytes_of_the_file(con, tmp_path, format):
    stream(con, "rules", ORDER, format, out := io.BytesIO())
    assert out.getvalue() == save(con, "from rules", tmp_path / f"a.{format}").read_bytes()


def test_a_closed_pipe_is_left_to_the_caller(con):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb", buffering=0) as out, pytest.raises(BrokenPipeError):
        stream(con, "rules", ORDER, "csv", out)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("a.xls", {}, r"\.csv, \.jsonl, \.parquet, \.html, \.pmml"),
        ("a.pmml", {"kind": OFFERS}, "rules or itemsets"),
        ("a.html", {"kind": BASKETS}, "has no .html report"),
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
    check_output(Path("data.csv"), replace=True, inputs=["other.csv"], kind=RULES)
    check_output(Path("new.PMML"), replace=False, inputs=["data.csv"], kind=ITEMSETS)
    with pytest.raises(InputError, match=message):
        check_output(Path(name), **{"replace": False, "inputs": [], "kind": RULES} | arguments)


def test_an_unwritable_folder_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere
    with pytest.raises(InputError, match="not writable"):
        check_output(tmp_path / "a.csv", replace=False, inputs=[], kind=RULES)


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
from sqlmine.model.errors import RunError
from sqlmine.results.export import export
con = duckdb.connect()
con.execute("create table t as select [md5(i::varchar)] as items, i / 1e4 as support from range(9999) as t (i)")
{set_up}
try:
    export(con, "t", (("support", False),), {METADATA | {"kind": "itemsets"}!a}, Path(sys.argv[1]), replace=True)
except RunError as error:
    print(error)
"""
    return subprocess.run([sys.executable, "-B", "-c", script, path], cwd=ROOT, capture_output=True, text=True)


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
    monkeypatch.setattr(
        "sqlmine.results.report.write_report", lambda con, table, metadata, path: path.write_text(table)
    )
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
    assert (
        rules == con.sql(f"select #1, #2, support, confidence, lift from rules order by {order_by(ORDER)}").fetchall()
    )
    assert len(itemsets) == 7
    stated = [float(model.get(name)) for name in ("numberOfTransactions", "minimumSupport", "minimumConfidence")]
    assert stated == [12, 2 / 12, 0.25]
    assert json.loads(ElementTree.parse(path).find(f".//{PMML}Extension").get("value")) == METADATA


def test_pmml_names_absent_items(con, tmp_path):
    query = "select * replace ([1] as antecedent, []::int[] as consequent), [2] as antecedent_absent,"
    query += " [count] as consequent_absent from rules where count = 3"
    assert read_pmml(save(con, query, tmp_path / "a.pmml"))[2] == [(["1", "not 2"], ["not 3"], 0.25, 1, 4)]
    path = save(con, "select *, [8] as absent from itemsets", tmp_path / "a.pmml", BY_COUNT, kind="itemsets")
    assert read_pmml(path)[1][:2] == [["3", "not 8"], ["-1", "3", "not 8"]]


@pytest.mark.parametrize("where", ["basket > 0", "basket < 0"])
def test_pmml_of_a_rule_that_never_fires_has_numbers_where_its_schema_wants_them(duck, tmp_path, where):
    rules = run(duck, "rules", lines("ab ab"), **LINES, min_count=1)
    run(duck, "evaluate", lines("a c"), **LINES, rules=rules, where=where, output=(path := tmp_path / "a.pmml"))
    model = ElementTree.parse(path).find(f"{PMML}AssociationModel")
    counts = ("numberOfTransactions", "numberOfItems", "numberOfItemsets", "numberOfRules")
    assert all(model.get(name).isdigit() for name in counts)
    assert [float(model.get(name)) for name in ("minimumSupport", "minimumConfidence")] == [0, 0]
    figures = [
        [float(rule.get("support")), float(rule.get("confidence")), rule.get("lift")]
        for rule in model.iter(f"{PMML}AssociationRule")
    ]
    assert figures == [[0, 0, None]] * 2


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
    rows = con.sql(f"select #1, #2, support, confidence, lift from rules order by {order_by(ORDER)}").fetchall()
    assert loaded == [[set(antecedent), set(consequent), *measures] for antecedent, consequent, *measures in rows]


def test_arules_reads_the_same_itemsets(con, tmp_path, arules):
    path = save(con, "from itemsets", tmp_path / "a.pmml", BY_COUNT, kind="itemsets")
    expected = [[{"3"}, 9 / 12], [{"-1", "3"}, 5 / 12], [{"-1", "3", "20"}, 2 / 12]]
    assert arules(path, "joined(items(m)), quality(m)$support") == expected


def test_an_empty_report_gives_the_command_to_run_next_without_the_path(tmp_path):
    (source := tmp_path / "lines.csv").write_text("basket,item\n1,a\n1,b\n2,a\n")
    sqlmine.rules(source, basket="basket", item="item", min_count=9, output=(page := tmp_path / "empty.html"))
    assert "sqlmine rules DATABASE --basket basket" in page.read_text() and str(tmp_path) not in page.read_text()
