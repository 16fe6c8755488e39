"""The script of --sql gives the run's result on the same data. On other data it stops, even if its client does not."""

import subprocess
import zipfile
from pathlib import Path

import duckdb
import pytest

import sqlmine
from sqlmine.sources.lexing import tokens
from tests.helpers import LINES, D, lines, records, store

DIFFERS = "The data differs from what this script was made for"


def statements(script, dialect):
    text = script.read_bytes().decode()
    ends = [token.end for token in tokens(text, dialect) if token.text == ";"]
    return [text[start : end - 1] for start, end in zip([0, *ends], ends, strict=False)]


def is_setting(row):
    return str(row[0]).startswith("spark.")


def carry_on(run, statements):
    """Every row that is shown, as text, and every error."""
    shown, errors = [], []
    for statement in statements:
        try:
            shown += [[str(cell) for cell in row] for row in run(statement) if len(row) > 1 and not is_setting(row)]
        except Exception as error:
            errors.append(str(error))
    return shown, "\n".join(errors)


def replay_in_duckdb(connection, *scripts):
    every = [each for script in scripts for each in statements(script, "duckdb")]
    return carry_on(lambda statement: connection.execute(statement).fetchall(), every)


def replay(db, *scripts):
    """In one new session, as a plain client would."""
    if db.name == "duckdb":
        with db.database.cursor() as connection:
            return replay_in_duckdb(connection, *scripts)
    if db.name == "spark":
        session = db.database.newSession()
        every = [each for script in scripts for each in statements(script, "spark")]
        return carry_on(lambda statement: session.sql(statement).collect(), every)
    files = [f"--file={script}" for script in scripts]
    done = subprocess.run([db.server.programs / "psql", "-XqAt", *files, db.database], capture_output=True, text=True)
    return [line.split("|") for line in done.stdout.splitlines()], done.stderr


def refill(db, table, rows):
    other = store(db, rows)
    if db.name == "spark":
        db.rows(f"insert overwrite {table} select * from {other}")
    else:
        db.rows(f"delete from {table}; insert into {table} select * from {other}")


def assert_replays(db, script, result):
    shown, errors = replay(db, script)
    place = result.columns.index("count")
    assert errors == ""
    assert [row[place] for row in shown] == [str(row[place]) for row in result] != []


def assert_stops(db, script, what="the source"):
    shown, errors = replay(db, script)
    assert f"{DIFFERS}, in {what}" in errors
    assert shown == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([(1, "a"), (1, "b"), (2, "c"), (2, "d")], [(1, "a"), (1, "d"), (2, "c"), (2, "b")]),
        ([(1, "a"), (1, "a"), (2, "b")], [(2, "b"), (2, "b"), (2, "b")]),
        ([(1, "a"), (2, None)], [(1, "a"), (None, "2")]),
        ([(1, "a"), (2, None)], [(1, "a"), (2, "null")]),
        ([(1, "1a")], [(11, "a")]),
    ],
)
def test_as_many_rows_with_other_content_stop_it(db, tmp_path, before, after):
    table, script = store(db, records("basket item", *before)), tmp_path / "run.sql"
    sqlmine.itemsets(db.database, table, **LINES, min_count=1, max_len=1, sql=script)
    refill(db, table, records("basket item", *after))
    assert_stops(db, script)


def test_order_other_columns_and_rows_left_out_are_no_matter(db, tmp_path):
    rows, script = [{**row, "note": "x"} for row in lines(D)], tmp_path / "run.sql"
    table = store(db, rows)
    result = sqlmine.rules(db.database, table, **LINES, where="basket < 9 -- not 9", min_count=2, sql=script)
    refill(db, table, [{**row, "note": "y"} for row in reversed([*rows, {"basket": 9, "item": "a"}])])
    assert_replays(db, script, result)


@pytest.mark.spark_too
def test_a_script_replaces_no_table(db, tmp_path):
    table, into, script = store(db, lines("ab ab a")), db.name_for_table(), tmp_path / "run.sql"
    options = {**LINES, "min_count": 1, "max_len": 1, "into": into, "replace": True}
    sqlmine.itemsets(db.database, table, **options)
    sqlmine.itemsets(db.database, table, **options, sql=script)
    db.rows(f"drop table {into}")
    db.rows(f"create table {into} as select 7 as mine")
    assert "exists" in replay(db, script)[1].lower()
    assert db.rows(f"select * from {into}") == [(7,)]


def test_a_stopped_script_stores_nothing(db, tmp_path):
    table, into, script = store(db, lines("ab ab a")), db.name_for_table(), tmp_path / "run.sql"
    result = sqlmine.itemsets(db.database, table, **LINES, min_count=1, into=into, sql=script)
    assert len(list(result)) == 3
    db.rows(f"drop table {into}")
    refill(db, table, lines("c c c c c"))
    assert_stops(db, script)
    db.rows(f"create table {into} as select 1 as was_free")
    db.rows(f"drop table {into}")
    refill(db, table, lines("ab ab a"))
    assert_replays(db, script, result)


def test_a_stopped_script_leaves_kept_steps_and_their_comments(db, tmp_path):
    table, script = store(db, lines("abc abc")), tmp_path / "run.sql"
    options = {**LINES, "min_count": 2, "keep_steps": (schema := db.name_for_table()), "replace": True}
    sqlmine.itemsets(db.database, table, **options)
    sqlmine.itemsets(db.database, table, **options, max_len=1, sql=script)
    refill(db, table, lines("abd abd"))
    sqlmine.itemsets(db.database, table, **options)
    comments = {
        "duckdb": f"select comment from duckdb_tables() where schema_name = '{schema}' and table_name = 'f1'",
        "postgres": f"select obj_description('{schema}.f1'::regclass)",
    }.get(db.name, f"show create table {schema}.f1")
    before = db.rows(comments)
    assert_stops(db, script)
    assert db.rows(comments) == before != []
    assert [db.rows(f"select count(*) from {schema}.f{length}") for length in (1, 2, 3)] == [[(3,)], [(3,)], [(1,)]]


def test_a_check_that_passed_earlier_in_the_session_does_not_count(db, tmp_path):
    table, script, change = store(db, lines(D)), tmp_path / "run.sql", tmp_path / "change.sql"
    result = sqlmine.rules(db.database, table, **LINES, min_count=2, sql=script)
    change.write_text(f"insert into {table} values (9, 'a');")
    shown, errors = replay(db, script, change, script)
    assert len(shown) == len(result) and DIFFERS in errors


@pytest.mark.parametrize("side", ["taxonomy", "labels", "rules"])
def test_a_second_table_is_checked(db, tmp_path, side):
    table, script = store(db, lines(D)), tmp_path / "run.sql"
    second, mine = store(db, records("item kind", ("a", "x"), ("b", "x"))), sqlmine.rules
    options = {"levels": "item,kind", "min_count": 2} if side == "taxonomy" else {"label": "kind", "min_count": 2}
    if side == "rules":
        sqlmine.rules(db.database, table, **LINES, min_count=2, into=(second := db.name_for_table()))
        options, mine = {}, sqlmine.evaluate
    assert_replays(db, script, mine(db.database, table, **LINES, **options, **{side: second}, sql=script))
    db.rows(f"update {second} set " + ("consequent = antecedent" if side == "rules" else "kind = item || 'x'"))
    assert_stops(db, script, "the stored rules" if side == "rules" else "the taxonomy or the labels")


def test_the_place_of_a_row_matters_where_the_result_shows_it(db, tmp_path):
    rows, script = records("items", ("a,b",), ("a",), ("c",)), tmp_path / "run.sql"
    table = store(db, rows)
    result = sqlmine.baskets(db.database, table, item_list="items", antecedent="a", consequent="b", sql=script)
    shown, errors = replay(db, script)
    assert ([row[0] for row in shown], errors) == ([str(row.row_number) for row in result], "") and shown
    refill(db, table, rows[::-1])
    assert_stops(db, script)


@pytest.mark.parametrize("sample", [None, 0.9])
def test_the_place_of_a_row_matters_to_a_sample_but_not_to_counts(db, tmp_path, sample):
    rows, script = records("items", *[("a,b",)] * 20, *[("a",)] * 20), tmp_path / "run.sql"
    table = store(db, rows)
    result = sqlmine.itemsets(db.database, table, item_list="items", min_count=15, sample=sample, sql=script)
    assert_replays(db, script, result)
    refill(db, table, rows[::-1])
    assert_stops(db, script) if sample else assert_replays(db, script, result)


def test_the_rows_that_are_checked_are_those_that_were_mined(duck, tmp_path):
    """Each reading of this source gives other rows."""
    duck.rows(f"create sequence {(sequence := duck.name_for_table())}")
    query, script = f"select 1 as basket, nextval('{sequence}') as item from range(3)", tmp_path / "run.sql"
    result = sqlmine.itemsets(duck.database, query=query, **LINES, min_count=1, max_len=1, sql=script)
    assert [row.items for row in result] == [[1], [2], [3]]
    assert_stops(duck, script)
    duck.rows(f"create or replace sequence {sequence}")
    assert_replays(duck, script, result)


def test_nothing_is_checked_without_a_script(duck, monkeypatch):
    monkeypatch.delattr("sqlmine.db.checks.checked_rows")
    table, labels = store(duck, lines(D)), store(duck, records("item name", ("a", "x")))
    rules = sqlmine.rules(duck.database, table, **LINES, min_count=2, labels=labels, label="name")
    assert len(sqlmine.evaluate(duck.database, table, **LINES, rules=rules)) == len(rules) > 0


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1", "utf-16"])
def test_the_script_of_a_file_replays_until_the_file_changes(tmp_path, encoding):
    (folder := tmp_path / "it's [1]").mkdir()
    file, script = tmp_path / "lines.csv", folder / "run.sql"
    file.write_text("basket,item\n1,é\n1,b\n2,é\n", encoding)
    for _ in range(2):
        sqlmine.itemsets(file, **LINES, min_count=2, encoding=encoding, sql=script, replace=True)
    assert len(list(Path(f"{script}.files").glob("*"))) <= 1
    shown, errors = replay_in_duckdb(duckdb.connect(), script)
    assert ([row[:3] for row in shown], errors) == ([["['é']", "1", "2"]], "")
    file.write_text("basket,item\n1,é\n1,b\n2,b\n", encoding)
    shown, errors = replay_in_duckdb(duckdb.connect(), script)
    assert shown == [] and DIFFERS in errors


def test_the_script_of_an_archive_replays_until_that_changes(tmp_path):
    def pack(name, text):
        with zipfile.ZipFile(tmp_path / f"{name}.zip", "w") as archive:
            archive.writestr(f"{name}.csv", text)
        return tmp_path / f"{name}.zip"

    file, labels = pack("lines", "basket,item\n1,a\n2,a\n"), pack("labels", "item,name\na,tea\n")
    sqlmine.itemsets(file, **LINES, min_count=2, labels=labels, label="name", sql=(script := tmp_path / "run.sql"))
    shown, errors = replay_in_duckdb(duckdb.connect(), script)
    assert ([row[:2] for row in shown], errors) == ([["['a']", "['tea']"]], "")
    pack("labels", "item,name\na,jam\n")
    shown, errors = replay_in_duckdb(duckdb.connect(), script)
    assert shown == [] and f"{DIFFERS}, in labels.zip" in errors
