"""On DuckDB, the source, earlier results and a caller's connection come through every run whole."""

import json
import os
import re
import resource
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count

import duckdb
import pytest

import sqlmine
from sqlmine.db.connecting import connect
from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.runner import Runner
from tests.helpers import LECTURE, LINES
from tests.running import COMMAND, SHAPE, sqlmine_process

TWINS = "select basket, item from range(2) as b (basket), range({items}) as i (item)"
ENDLESS = "select hash(range) % 5 as basket, 1 as item from range(20000000000) where hash(range) = 1"


@pytest.fixture
def path(tmp_path):
    with duckdb.connect(path := tmp_path / "shop.duckdb") as connection:
        connection.execute(f"create table lines as from '{LECTURE / 'five_baskets.csv'}'")
        connection.execute(f"create table twins as {TWINS.format(items=12)}")
    return path


@pytest.fixture
def connection(path):
    with duckdb.connect(path) as connection:
        yield connection


@pytest.fixture
def scratch(tmp_path):
    (folder := tmp_path / "scratch").mkdir()
    return folder


def state(connection):
    return [
        connection.execute(query).fetchall()
        for query in (
            "from information_schema.tables order by all",
            "select name, value from duckdb_settings()",
            "from lines",
        )
    ]


def stored_rows(path):
    with duckdb.connect(path, read_only=True) as connection:
        return connection.execute("select count(*) from found").fetchall()[0][0]


def wait_until(condition, process):
    while not condition():
        assert process.poll() is None, "the run ended too early"
        time.sleep(0.002)


def test_a_run_leaves_the_file_as_it_was(path):
    before = path.read_bytes()
    assert len(sqlmine.rules(path, "lines", **LINES))
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_a_caller_s_connection_is_unchanged_by_success_and_failure(connection):
    connection.execute("set integer_division = true; set perfect_ht_threshold = 3")
    before = state(connection)
    assert len(sqlmine.rules(connection, "lines", **LINES, min_count=2, min_confidence=0.5, counting="scan")) == 19
    with pytest.raises(sqlmine.LimitError):
        sqlmine.rules(connection, "twins", **LINES, max_rows=100, into="found")
    assert state(connection) == before


@pytest.mark.slow
def test_ctrl_c_after_any_statement_leaves_nothing_behind(connection, monkeypatch):
    sqlmine.itemsets(connection, "lines", **LINES, into="found")
    before, earlier, execute = state(connection), connection.execute("from found").fetchall(), DuckDB.execute
    for last in count():
        statements = count()

        def interrupted(engine, statement, comment="", statements=statements, last=last):
            execute(engine, statement, comment)
            if next(statements) == last and statement != "commit":
                raise KeyboardInterrupt

        monkeypatch.setattr(DuckDB, "execute", interrupted)
        try:
            sqlmine.rules(connection, "lines", **LINES, min_count=2, into="found", replace=True)
        except sqlmine.Interrupted:
            assert (state(connection), connection.execute("from found").fetchall()) == (before, earlier)
        else:
            break
    assert last > 20


def test_uncommitted_work_is_never_put_at_risk(connection):
    connection.execute("begin; insert into lines values (9, 'tea')")
    with pytest.raises(sqlmine.InputError, match="inside a transaction"):
        sqlmine.rules(connection, "no such table", **LINES)
    connection.execute("commit")
    assert connection.execute("select item from lines where basket = 9").fetchall() == [("tea",)]


def test_a_relation_inside_a_transaction_is_refused_too(connection):
    connection.execute("begin; insert into lines values (9, 'tea')")
    with pytest.raises(sqlmine.InputError, match="inside a transaction"):
        sqlmine.rules(connection.sql("select basket, item::integer as item from lines"), **LINES)
    connection.execute("commit")
    assert connection.execute("select item from lines where basket = 9").fetchall() == [("tea",)]


def test_an_input_behind_a_query_or_a_view_is_never_overwritten(connection, tmp_path):
    connection.execute(f"copy lines to '{(file := tmp_path / 'in.csv')}'; create view of_file as from '{file}'")
    sqlmine.itemsets(connection, "lines", **LINES, into="found")
    for call in [
        {"table": "of_file", "output": file},
        {"query": f"select * from read_csv('{file}')", "output": file},
        {"query": "select count as basket, length as item from found", "into": "found"},
    ]:
        with pytest.raises(sqlmine.InputError, match="is an input"):
            sqlmine.rules(connection, **LINES, **call, replace=True)


def test_a_result_is_never_stored_in_the_scratch_catalog(path):
    with pytest.raises(sqlmine.InputError, match="memory"):
        sqlmine.rules(path, "lines", **LINES, into="memory.found")


def test_a_path_that_this_process_holds_asks_for_the_connection(path, connection):
    with pytest.raises(sqlmine.InputError, match="Pass that connection"):
        sqlmine.rules(path, "lines", **LINES)


def test_only_a_stored_result_is_replaced_and_only_when_asked(db):
    table = db.table({"basket": "integer", "item": "varchar"}, [(1, "a"), (1, "b")])
    other, name = db.table({"x": "integer"}, [(7,)]), db.name_for_table()
    first = sqlmine.itemsets(db.database, table, **LINES, min_count=1, into=name)
    for options, words in [
        ({"into": name}, "--replace"),
        ({"into": other, "replace": True}, "did not make it"),
        ({"into": table, "replace": True}, "is an input"),
    ]:
        with pytest.raises(sqlmine.InputError, match=words):
            sqlmine.rules(db.database, table, **LINES, **options)
    assert len(list(sqlmine.rules(db.database, table, **LINES, min_count=1, into=name, replace=True))) == 2
    assert db.rows(f"select x from {other}") == [(7,)]
    with pytest.raises(sqlmine.RunError, match="replaced"):
        list(first)


def test_a_stored_table_s_comment_says_what_made_it(connection):
    sqlmine.rules(connection, "lines", **LINES, min_support=0.4, into='main."my rules"')
    [(comment,)] = connection.execute("select comment from duckdb_tables() where table_name = 'my rules'").fetchall()
    made = json.loads(comment)
    assert (made["format"], made["source"], made["baskets"], made["options"]["min_support"]) == (1, "lines", 5, "0.4")
    assert [level["frequent"] for level in made["levels"]] == [5, 6, 2]


@pytest.mark.parametrize(
    "options", [{}, {"counting": "projected", "traversal": "depth"}, {"max_absent": 1, "measures": "all"}]
)
def test_the_script_replays_in_plain_duckdb(path, tmp_path, options):
    result = sqlmine.rules(path, "lines", **LINES, **options, sql=tmp_path / "run.sql")
    with duckdb.connect(path, read_only=True) as connection:
        assert connection.execute((tmp_path / "run.sql").read_text()).fetchall() == [tuple(row) for row in result] != []


def test_a_source_that_changes_during_a_run_is_read_once(connection, monkeypatch):
    options = {**LINES, "min_support": 0.4, "value": "basket"}
    expected, table = list(sqlmine.rules(connection, "lines", **options)), Runner.table

    def and_change(runner, *arguments, **parameters):
        made = table(runner, *arguments, **parameters)
        connection.cursor().execute("insert into lines select basket + 100, 'tea' from lines limit 3")
        return made

    monkeypatch.setattr(Runner, "table", and_change)
    assert list(sqlmine.rules(connection, "lines", **options)) == expected


def test_a_file_that_changes_during_a_run_is_read_once(tmp_path, monkeypatch):
    (file := tmp_path / "lines.csv").write_text((LECTURE / "five_baskets.csv").read_text())
    options = {**LINES, "min_support": 0.4}
    expected, table = list(sqlmine.rules(file, **options)), Runner.table

    def and_change(runner, *arguments, **parameters):
        made = table(runner, *arguments, **parameters)
        file.write_text("basket,item\n1,tea\n")
        return made

    monkeypatch.setattr(Runner, "table", and_change)
    assert list(sqlmine.rules(file, **options)) == expected != []


def test_itemsets_whose_keys_collide_are_keyed_again(connection, monkeypatch):
    """An item's key is the hash of its id plus a seed. Here the first seed gives all items one of two keys."""
    key, seeds = re.compile(r"(hash\(cast\(\S+ as bigint\)) \+ (\d+)\)"), {}
    expected = list(sqlmine.rules(connection, "lines", **LINES))

    def weakened(found):
        is_first = seeds.setdefault(found[2], len(seeds)) == 0
        return f"{found[1]} & 1)" if is_first else found[0]

    monkeypatch.setattr(DuckDB, "translate", lambda _, sql: key.sub(weakened, sql))
    assert list(sqlmine.rules(connection, "lines", **LINES)) == expected != []
    assert len(seeds) == 2


def test_a_missing_schema_is_told_before_any_mining(connection, monkeypatch):
    monkeypatch.delattr(Runner, "table")
    with pytest.raises(sqlmine.InputError, match="nowhere"):
        sqlmine.rules(connection, "lines", **LINES, into="nowhere.rules")
    assert connection.execute("select count(*) from lines").fetchall() == [(16,)]


def test_two_runs_at_once_in_one_process(connection):
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(sqlmine.itemsets, connection.cursor(), "twins", **LINES, into=name) for name in "xy"]
    assert [len(list(run.result())) for run in runs] == [4095, 4095]


def test_a_second_run_in_one_process_reads_the_same_file_or_is_told_the_way_out(path):
    with connect(str(path)) as first:
        try:
            assert len(sqlmine.itemsets(path, "lines", **LINES, min_count=2)) == 13
        except sqlmine.InputError as error:
            assert duckdb.__version__.startswith("1.") and "Pass that connection" in str(error)
        assert first.fetch("select count(*) from lines") == [(16,)]


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_leaves_no_spill_folder_for_long(path, scratch, stop):
    env = {"TMPDIR": str(scratch)}
    command = [*COMMAND, "rules", path, "--query", ENDLESS, *SHAPE]
    with subprocess.Popen(command, env=os.environ | env, stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: list(scratch.glob("*/locked")), process)
        time.sleep(0.5)
        process.send_signal(stop)
        said = process.communicate(timeout=60)[1]
    if stop == signal.SIGKILL:
        assert sqlmine_process("rules", path, "lines", *SHAPE, env=env).returncode == 0
    else:
        assert (process.returncode, said.strip()) == (130, "Interrupted.")
    assert list(scratch.iterdir()) == []


@pytest.mark.slow
def test_a_kill_while_replacing_a_table_leaves_one_whole_result(path):
    earlier, size = len(sqlmine.rules(path, "lines", **LINES, into="found")), path.stat().st_size
    with subprocess.Popen([*COMMAND, "rules", path, "twins", *SHAPE, "--into", "found", "--replace"]) as process:
        wait_until(lambda: path.stat().st_size > size or path.with_suffix(".duckdb.wal").exists(), process)
        process.kill()
    assert stored_rows(path) in (earlier, 3**12 - 2**13 + 1)
    assert len(sqlmine.rules(path, "lines", **LINES, into="found", replace=True)) == earlier == stored_rows(path)


@pytest.mark.slow
def test_a_kill_while_writing_a_file_leaves_the_earlier_one(path, scratch):
    (output := scratch / "rules.csv").write_text("earlier")
    with subprocess.Popen([*COMMAND, "rules", path, "twins", *SHAPE, "--output", output, "--replace"]) as process:
        wait_until(lambda: len(list(scratch.iterdir())) > 1, process)
        process.kill()
    assert output.read_text() == "earlier"
    sqlmine.rules(path, "lines", **LINES, output=output, replace=True)
    assert list(scratch.iterdir()) == [output]


@pytest.mark.slow
@pytest.mark.parametrize("format", ["csv", "pmml"])
def test_ctrl_c_while_writing_a_file_leaves_only_the_earlier_one(path, scratch, format):
    (output := scratch / f"rules.{format}").write_text("earlier")
    command = [*COMMAND, "rules", path, "twins", *SHAPE, "--output", output, "--replace"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}, stderr=subprocess.PIPE) as process:
        wait_until(lambda: list(scratch.glob("*.tmp")), process)
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=60)[1]
    assert (process.returncode, said.strip()) == (130, b"Interrupted.")
    assert (list(scratch.iterdir()), output.read_text()) == ([output], "earlier")


@pytest.mark.slow
def test_rows_that_a_killed_run_was_printing_are_removed_by_the_next(path, scratch):
    env = {"TMPDIR": str(scratch)}
    command = [*COMMAND, "itemsets", path, "twins", *SHAPE, "--format", "jsonl"]
    with subprocess.Popen(command, env=os.environ | env, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.kill()
    assert list(scratch.glob("*/rows"))
    assert sqlmine_process("rules", path, "lines", *SHAPE, env=env).returncode == 0
    assert list(scratch.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize("target", [["--into", "found"], ["--output", "found.csv"]])
def test_a_full_disk_is_a_clear_error_that_loses_nothing(path, target):
    earlier = len(sqlmine.rules(path, "lines", **LINES, into="found", output=(file := path.with_name("found.csv"))))
    text, room = file.read_text(), path.stat().st_size + 100_000

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    done = sqlmine_process("rules", path, "twins", *SHAPE, *target, "--replace", cwd=path.parent, preexec_fn=fill_disk)
    assert done.returncode == 1 and "too large" in done.stderr
    assert (stored_rows(path), file.read_text()) == (earlier, text)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("printing", [[], ["--format", "csv"]], ids=["first rows", "every row"])
def test_a_full_disk_behind_standard_output_is_one_clear_error(path, printing):
    with open("/dev/full", "w") as full:
        command = [*COMMAND, "rules", path, "lines", *SHAPE, *printing]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    [said] = done.stderr.splitlines()
    assert done.returncode == 1 and "No space left" in said


def test_a_pipe_that_is_closed_before_the_first_rows_ends_the_run_without_a_word(path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "rules", path, "lines", *SHAPE], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_closed_pipe_ends_the_run_without_a_word(path, scratch):
    command = [*COMMAND, "itemsets", path, "twins", *SHAPE, "--format", "jsonl"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}, **pipes) as process:
        assert json.loads(process.stdout.readline())["count"] == 2
        process.stdout.close()
        assert process.stderr.read() == b""
    assert list(scratch.iterdir()) == []


def test_little_memory_gives_the_same_result_in_batches(connection, monkeypatch, tmp_path):
    connection.execute("create table many as select range % 400 as basket, hash(range) % 30 as item from range(4000)")
    read_resources = DuckDB._read_resources

    def with_little_memory(engine):
        read_resources(engine)
        engine.capacity = replace(engine.capacity, memory=50_000)

    def mined():
        """The rows, the number of slices in which baskets were gathered, and the spans of first items in a batch."""
        script = tmp_path / "run.sql"
        rows = list(sqlmine.itemsets(connection, "many", **LINES, min_count=8, sql=script, replace=True))
        slices = re.findall(r"create temp table sqlmine_[0-9a-f_]+_baskets as", text := script.read_text())
        return rows, len(slices), set(re.findall(r"item_1 between \d+ and \d+", text))

    expected, slices, batches = mined()
    assert (slices, batches) == (1, set())
    monkeypatch.setattr(DuckDB, "_read_resources", with_little_memory)
    rows, slices, batches = mined()
    assert rows == expected != []
    assert slices > 1 and len(batches) > 1
