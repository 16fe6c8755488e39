"""A name means the table that the engine would read, and --replace takes no table of the user's, and no input."""

from itertools import product
from random import Random

import duckdb
import pytest

import sqlmine
from sqlmine.db.connecting import connect
from sqlmine.db.runner import Runner
from sqlmine.model.errors import InputError
from tests.helpers import LINES, D, lines, store
from tests.running import SHAPE, sqlmine_cli

SINGLES = {**LINES, "min_count": 1, "max_len": 1}
TWO_LINES = "select 1 as basket, 'a' as item union all select 1, 'b'"


def mine(database, into=None, **options):
    """Two itemsets."""
    return sqlmine.itemsets(database, query=TWO_LINES, **SINGLES, into=into, **options)


@pytest.fixture
def con():
    with duckdb.connect() as connection:
        for catalog in ("prod", "archive", "w"):
            connection.execute(f"attach ':memory:' as {catalog}; create schema {catalog}.s")
        yield connection


# DuckDB


@pytest.mark.parametrize(
    "setting, ours, theirs, into",
    [
        ("set search_path = 'prod.main,archive.main'", "archive.rr", "table prod.rr", "rr"),
        ("set search_path = 'prod.s,archive.s'; use prod.s", "archive.s.rr", "table prod.s.rr", "s.rr"),
        ("use w.s", "w.main.rr", "table w.s.rr", "w.rr"),
        ("use memory", "Правила", "table правила", "правила"),
        ("use memory", "rr", "temp table rr", "RR"),
    ],
)
def test_the_table_that_is_checked_is_the_one_that_the_name_means(con, setting, ours, theirs, into):
    mine(con, ours)
    con.execute(f"create {theirs} as select 'theirs'; {setting}")
    with pytest.raises(InputError, match="did not make it"):
        mine(con, into, replace=True)
    assert con.execute(f"from {into}").fetchall() == [("theirs",)]


def test_any_name_under_any_search_path_means_what_duckdb_reads(con):
    rng, schemas = Random(1), [f"{catalog}.{schema}" for catalog, schema in product(("prod", "w"), ("main", "s"))]
    for _ in range(6):
        for schema in schemas:
            con.execute(f"drop table if exists {schema}.t")
        for schema in rng.sample(schemas, 3):
            con.execute(f"create table {schema}.t as select '{schema}.t'")
        con.execute(f"set search_path = '{','.join(rng.sample(schemas, rng.randint(1, 3)))}'")
        with connect(con) as engine:
            for name in ("T", "s.t", "main.t", "w.t", "PROD.t", "w.s.t"):
                try:
                    [(expected,)] = con.execute(f"from {name}").fetchall()
                except duckdb.CatalogException:
                    expected = None
                found = engine.find(tuple(name.split(".")))
                assert (found and str(found.name)) == expected


def test_a_result_stays_where_it_was_stored_whatever_the_search_path(con):
    mine(con, "archive.rr")
    con.execute("set search_path = 'prod.main,archive.main'")
    result = mine(con, "rr", replace=True)
    assert con.execute("select database_name from duckdb_tables()").fetchall() == [("archive",)]
    con.execute("create table prod.rr as select 'theirs'")
    assert [row.items for row in result] == [["a"], ["b"]]


def test_a_schema_may_lie_inside_another_where_duckdb_allows_it(con):
    schema = "w.s" if duckdb.__version__.startswith("1.") else "w.s.inner"
    con.execute(f"create schema if not exists {schema}; create table w.main.rr as select 'theirs'")
    for _ in range(2):
        assert len(list(mine(con, f"{schema}.rr", replace=True))) == 2
    assert con.execute("from w.main.rr").fetchall() == [("theirs",)]


def test_a_broken_view_is_told_by_its_cause(con):
    con.execute(f"create table gone as {TWO_LINES}; create view broken as from gone; drop table gone")
    with pytest.raises(InputError, match="gone does not exist"):
        sqlmine.itemsets(con, "broken", **SINGLES)


@pytest.mark.parametrize(
    "options",
    [
        {"query": "select 1 as basket, count as item from counted()"},
        {"query": "select 1 as basket, count as item from query_table('r' || 'r')"},
        {"query": TWO_LINES, "where": "basket <= (select count(*) from rr)"},
        {"query": TWO_LINES, "value": "most()"},
        {"query": "select 1 as basket, count as item from rr, read_csv('{file}')"},
    ],
)
def test_an_input_behind_a_macro_is_not_replaced(con, tmp_path, options):
    (file := tmp_path / "one.csv").write_text("x\n1\n")
    mine(con, "rr")
    con.execute("create macro counted() as table from rr; create macro most() as (select max(count) from rr)")
    options = {name: sql.format(file=file) for name, sql in options.items()}
    with pytest.raises(InputError, match="is an input"):
        sqlmine.itemsets(con, **SINGLES, **options, into="rr", replace=True)


def test_a_table_that_only_shares_an_input_s_name_is_replaced(con):
    con.execute(f"create table prod.s.rr as {TWO_LINES}")
    mine(con, "rr")
    for source in ({"table": "prod.s.rr"}, {"query": f"with rr as ({TWO_LINES}) select * from rr"}):
        assert len(list(sqlmine.rules(con, **source, **LINES, min_count=1, into="rr", replace=True))) == 2


def test_a_table_that_stored_rules_name_is_an_input_too(con):
    mine(con, "labels")
    con.execute("alter table labels add item varchar default 'a'; alter table labels add name varchar default 'A'")
    con.execute(f"create table lines as {TWO_LINES}")
    sqlmine.rules(con, "lines", **LINES, min_count=1, labels="labels", label="name", into="rr")
    with pytest.raises(InputError, match="is an input"):
        sqlmine.baskets(con, "lines", rules="rr", antecedent="a", consequent="b", into="labels", replace=True)


def test_steps_go_to_one_schema_and_replace_only_steps(con):
    con.execute("set search_path = 'prod.main,w.s'")
    sqlmine.itemsets(con, query=TWO_LINES, **LINES, min_count=1, keep_steps="s")
    con.execute("create table w.s.c9 as select 'theirs'")
    mine(con, keep_steps="s", replace=True)
    tables = con.execute("select database_name, table_name from duckdb_tables() order by all").fetchall()
    assert tables == [("w", "c1"), ("w", "c9"), ("w", "f1")]
    with pytest.raises(InputError, match="needs the name 'w.s.F2' for a step"):
        mine(con, "w.s.F2", keep_steps="s", replace=True)


def test_a_script_runs_on_a_copy_of_the_file(tmp_path):
    with duckdb.connect(path := tmp_path / "shop.duckdb") as connection:
        connection.execute(f"create schema shop; create table shop.main.lines as {TWO_LINES}")
        connection.execute("create table shop.shop.lines as select 1 as basket, 'c' as item")
    assert [row.items for row in sqlmine.itemsets(path, "shop.shop.lines", **SINGLES)] == [["c"]]
    result = sqlmine.itemsets(path, "lines", **SINGLES, sql=tmp_path / "run.sql")
    with duckdb.connect(path.rename(tmp_path / "copy.duckdb")) as connection:
        assert connection.execute((tmp_path / "run.sql").read_text()).fetchall() == list(map(tuple, result))


@pytest.mark.parametrize("size", [0, 5, 50_000])
def test_a_file_of_an_unknown_format_gets_the_list_of_formats(tmp_path, size):
    (path := tmp_path / "groceries.rda").write_bytes(b"x" * size)
    with pytest.raises(
        InputError, match=".csv, .tsv, .txt, .dat, .json, .jsonl, .ndjson, .parquet, .xlsx, .xls, .ods, .zip"
    ):
        sqlmine.rules(path, **LINES)


def test_a_file_of_baskets_is_read_as_that_error_advises(tmp_path):
    (path := tmp_path / "shop.basket").write_text("tea,jam\ntea\n")
    assert "add --basket-per-line" in sqlmine_cli("itemsets", path, *SHAPE).stderr
    assert [row.count for row in sqlmine.itemsets(path, basket_per_line=True, min_count=2)] == [2]


class DuckDBCursorWrapper:
    """Has the shape of the `session` that dbt-duckdb gives a Python model."""

    def __init__(self, cursor):
        self._cursor = cursor

    def __getattr__(self, name):
        return getattr(self._cursor, name)


def test_the_session_of_a_dbt_model(con):
    session = DuckDBCursorWrapper(con.cursor())
    session.execute(f"create temp table lines as {TWO_LINES}")
    assert len(list(sqlmine.itemsets(session, "lines", **SINGLES, into="rr"))) == 2
    session.execute("begin")  # as for a pre-hook
    with pytest.raises(InputError, match='"transaction": False'):
        sqlmine.itemsets(session, "lines", **SINGLES)


# PostgreSQL


def test_a_table_further_along_the_search_path_is_replaced_in_place(postgres):
    postgres.rows("create schema ann; create schema mart")
    mine(postgres.database, "mart.rr")
    with postgres.server.connect("miner") as connection:
        connection.execute("set search_path = ann, mart")
        result = mine(connection, "rr", replace=True)
        assert postgres.rows("select schemaname from pg_tables where tablename = 'rr'") == [("mart",)]
        connection.execute("create temp table rr as select 'theirs'")
        assert [row.items for row in result] == [["a"], ["b"]]
        with pytest.raises(InputError, match="'pg_temp.rr' exists, and sqlmine did not make it"):
            mine(connection, "rr", replace=True)


def test_a_name_that_postgres_would_cut_is_refused(postgres):
    mine(postgres.database, longest := "я" * 31 + "a")
    for target in ({"into": f"{longest}b"}, {"keep_steps": f"{longest}b"}):
        with pytest.raises(InputError, match="first 63 bytes"):
            mine(postgres.database, **target, replace=True)


def test_an_input_behind_a_function_is_not_replaced(postgres):
    mine(postgres.database, name := postgres.name_for_table())
    postgres.rows(
        f"create function counted() returns table (item bigint) stable language sql as 'select count from {name}'"
    )
    with pytest.raises(InputError, match="is an input"):
        query = "select 1 as basket, item from counted()"
        sqlmine.itemsets(postgres.database, query=query, **SINGLES, into=name, replace=True)


# Every engine


@pytest.mark.spark_too
def test_an_input_behind_views_is_not_replaced(db, monkeypatch):
    shop, rules, inner, outer = store(db, lines(D)), *(db.name_for_table() for _ in range(3))
    sqlmine.rules(db.database, shop, **LINES, min_count=2, max_len=2, into=rules)
    db.rows(f"create view {inner} as select * from {rules}")
    db.rows(f"create view {outer} as select * from {inner}")
    monkeypatch.delattr(Runner, "table")  # so nothing is mined
    target = {"into": rules.upper(), "replace": True}
    with pytest.raises(InputError, match="is an input"):
        sqlmine.evaluate(db.database, shop, rules=outer, **target)
    for options in (
        {"query": f"select 1 as basket, count as item from {outer}"},
        {"table": shop, "where": f"basket in (select count from {outer})"},
    ):
        with pytest.raises(InputError, match="depend on it" if db.name == "postgres" else "is an input"):
            sqlmine.rules(db.database, **LINES, **options, **target)


@pytest.mark.spark_too
def test_a_step_that_is_an_input_is_neither_replaced_nor_dropped(db):
    schema = db.name_for_table()
    sqlmine.itemsets(db.database, query=TWO_LINES, **LINES, min_count=1, keep_steps=schema)
    query = f"select 1 as basket, count as item from {schema}.f2"
    with pytest.raises(InputError, match="f2' is an input"):
        sqlmine.itemsets(db.database, query=query, **SINGLES, keep_steps=schema, replace=True)
    mine(db.database, keep_steps=schema, replace=True)
    with connect(db.database) as engine:
        assert sorted(engine.names_in(engine.destination((schema,)))) == ["c1", "f1"]


@pytest.mark.spark_too
def test_a_table_that_takes_the_name_during_the_run_is_not_replaced(db, monkeypatch):
    name, keep = db.name_for_table(), Runner.table

    def and_take_the_name(runner, *arguments, **parameters):
        db.rows(f"create table if not exists {name} as select 'theirs' as owner")
        return keep(runner, *arguments, **parameters)

    monkeypatch.setattr(Runner, "table", and_take_the_name)
    with pytest.raises(InputError, match="did not make it"):
        mine(db.database, name, replace=True)
    assert db.rows(f"select * from {name}") == [("theirs",)]
