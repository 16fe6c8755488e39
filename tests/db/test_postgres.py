"""What only PostgreSQL can get wrong: its types, its sessions and its faults. All on a real server."""

import os
import signal
import subprocess
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from decimal import Decimal
from importlib import import_module
from itertools import count
from random import Random

import duckdb
import pyarrow
import pytest

import sqlmine
from sqlmine.db.addresses import describe
from sqlmine.db.connecting import connect
from sqlmine.db.templates import Spell
from sqlmine.model.errors import InputError, Interrupted, RunError
from tests.databases.postgres import free_port, psycopg
from tests.helpers import LINES, D, counts, dicts, lines, store

MINE = {**LINES, "min_count": 2}
FLAGS = ["--basket", "basket", "--item", "item", "--min-count", "2"]
SETTINGS = "select name, setting from pg_settings"


@pytest.fixture(scope="module")
def shop(postgres):
    return store(postgres, lines(D))


@pytest.fixture
def result_table(postgres, shop):
    """An earlier result, which must still be whole after the test."""
    name = postgres.name_for_table()
    sqlmine.itemsets(postgres.database, shop, **LINES, min_count=4, into=name)
    state = f"select *, obj_description(tableoid, 'pg_class') from {name} order by items"
    before = postgres.rows(state)
    yield name
    assert postgres.rows(state) == before


def table_of(postgres, select):
    name = postgres.name_for_table()
    postgres.rows(f"create table {name} as {select}")
    return name


def in_duckdb(command, select, **options):
    with duckdb.connect() as connection:
        return command(connection, query=select, **options)


@contextmanager
def started(*arguments):
    """The command line, running."""
    command = [sys.executable, "-m", "sqlmine", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def sessions(postgres, condition="true"):
    found = f"select pid from pg_stat_activity where application_name = 'sqlmine' and {condition}"
    return [pid for (pid,) in postgres.admin.execute(found)]


def until(condition):
    for _ in range(2400):
        if found := condition():
            return found
        time.sleep(0.05)
    pytest.fail("It never happened.")


def everything_in(error):
    """An error's text, with that of every error behind it, also of those that a traceback leaves out."""
    return "" if error is None else "".join(traceback.format_exception_only(error)) + everything_in(error.__context__)


# Types and text


@pytest.mark.parametrize(
    "type, item",
    [
        ("varchar", "chr(cast(65 + 32 * (n % 2) + n // 2 as integer))"),
        ("smallint", "n"),
        ("double", "case n when 0 then '-Infinity' else n * 1.5e0 end"),
        ("boolean", "n % 2 = 0"),
        ("date", "date '2024-01-01' + cast(n as integer)"),
        ("timestamp", "timestamp '2024-01-01' + n * interval '1 second'"),
        ("uuid", "'00000000-0000-0000-0000-00000000000' || n"),
    ],
)
def test_arrow_result_is_that_of_duckdb(postgres, type, item):
    rows = "(values (1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2), (3, 1), (3, 3)) as lines (basket, n)"
    select = f"select basket, cast({item} as {type}) as item from {rows}"
    with connect(postgres.database) as engine:
        table = table_of(postgres, engine.translate(select))
    expected = in_duckdb(sqlmine.rules, select, **MINE).arrow()
    assert sqlmine.rules(postgres.database, table, **MINE).arrow().equals(expected)


def test_enum_char_and_citext_are_text_in_byte_order(postgres):
    postgres.admin.execute("create extension if not exists citext")
    postgres.rows("create type letter as enum ('b', 'a', 'B')")
    postgres.rows("create collation blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false)")
    for spelled in ("item::letter", "item::char(4)", "item::citext", "item collate blind"):
        table = table_of(postgres, f"select 1 as basket, {spelled} as item from unnest(array['b', 'a', 'B']) as item")
        result = sqlmine.itemsets(postgres.database, table, **LINES, min_count=1)
        assert list(counts(dicts(result))) == ["B", "B + a", "B + a + b", "B + b", "a", "a + b", "b"]
        for shape in ("item_list", "words"):
            assert len(sqlmine.itemsets(postgres.database, table, **{shape: "item"}, min_count=1)) >= 2
    mixed = table_of(postgres, "select 'b'::letter as one, 'a'::char(4) as two, 'B' collate blind as three")
    assert "B + a + b" in counts(dicts(sqlmine.itemsets(postgres.database, mixed, item="*", min_count=1)))


def test_numeric_and_zoned_columns_keep_their_values(postgres):
    table = table_of(
        postgres,
        "select gen_random_uuid() as basket, timestamptz '2024-03-01 12:00+02' as day, "
        "array[1.5, 12345678901234567890.125] as items from generate_series(1, 2)",
    )
    result = sqlmine.rules(postgres.database, table, basket="basket", item_list="items", by="day", min_count=2)
    first = next(iter(result))
    assert (first.antecedent, first.consequent) == ([Decimal("1.5")], [Decimal("12345678901234567890.125")])
    assert first.day == datetime(2024, 3, 1, 10, tzinfo=UTC)


def test_numbers_and_times_that_are_not_finite(postgres):
    table = table_of(
        postgres,
        "select n::numeric as amount, day::date from (values ('1', '2024-01-01'), ('2', '2024-01-02'), "
        "('NaN', 'infinity')) as cells (n, day), generate_series(1, 2)",
    )
    result = sqlmine.itemsets(postgres.database, table, attributes="*", min_count=2)
    assert (result.summary.baskets, [row.count for row in result]) == (6, [2] * 6)
    items = table_of(postgres, "select 1 as basket, 'Infinity'::numeric as item")
    assert [row.items for row in sqlmine.itemsets(postgres.database, items, **LINES, min_count=1)] == [[float("inf")]]


def test_having_may_divide_by_zero(postgres):
    options = {**MINE, "having": "count / (antecedent_count - count) > 100"}
    table = store(postgres, lines("ab ab b"))
    assert [row.antecedent for row in sqlmine.rules(postgres.database, table, **options)] == [["a"]]


def test_taxonomy_of_uuids(postgres):
    table = table_of(postgres, "select 1 as basket, md5('a')::uuid as item, md5('b')::uuid as above")
    options = {"taxonomy": table, "child": "item", "parent": "above"}
    assert len(sqlmine.itemsets(postgres.database, table, **LINES, min_count=1, **options)) == 2


def test_words_of_any_script_are_those_of_duckdb(postgres):
    select = "select 'ΟΔΟΣ İstanbul Straße, ПРИВЕТ! हिन्दी 東京 l’été don''t x_y ٣ 𐐀 😀' as text"
    options = {"words": "text", "min_count": 1, "max_len": 1}
    found = dicts(sqlmine.itemsets(postgres.database, query=select, **options))
    assert found == dicts(in_duckdb(sqlmine.itemsets, select, **options))


def test_database_that_is_not_utf8(postgres):
    postgres.admin.execute("create database latin encoding 'LATIN1' locale_provider libc template template0")
    address, query = postgres.server.address("miner", "latin"), "select 'É, b' as items"
    assert counts(dicts(sqlmine.itemsets(address, query=query, item_list="items", min_count=1)))["b + É"] == 1
    assert counts(dicts(sqlmine.itemsets(address, query=query, words="items", min_count=1)))["b"] == 1


def test_database_without_an_encoding(postgres):
    postgres.admin.execute("create database bytes encoding 'SQL_ASCII' locale_provider libc template template0")
    with postgres.server.connect("admin", "bytes") as connection:
        connection.execute("create table lines as select 'voilà, b' as items".encode())
        result = sqlmine.itemsets(connection, "lines", item_list="items", min_count=1, into="trouvé")
        assert counts(dicts(result)) == {"b": 1, "voilà": 1, "b + voilà": 1}
        assert connection.info.parameter_status("client_encoding") == "SQL_ASCII"
        with pytest.raises(InputError, match="SQL_ASCII"):
            sqlmine.itemsets(connection, "lines", words="items", min_count=1)
        connection.execute(b"insert into lines values ('caf\xe9')")
        with pytest.raises(InputError, match="invalid byte sequence"):
            sqlmine.itemsets(connection, "lines", item_list="items", min_count=1)


@pytest.mark.parametrize("value, total", [("price * 2", "5.00"), ("(1 / 3.0) * (3 / 7.0) * 7", "2")])
def test_value_may_be_money_or_have_endless_decimals(postgres, value, total):
    query = "select basket, 'a' as item, 1.25::money as price from generate_series(1, 2) as basket"
    [row] = sqlmine.itemsets(postgres.database, query=query, **MINE, value=value)
    assert round(row.value, 15) == Decimal(total)


def by_group(type, groups):
    values = ", ".join(f"('{each}')" for each in groups)
    return f"select 1 as basket, 'a' as item, cast(cell as {type}) as g from (values {values}) as cells (cell)"


@pytest.mark.parametrize(
    "type, groups",
    [
        ("interval", ["-1 second", "1 month 2 days", "400 days"]),
        ("date", ["-infinity", "1999-12-31", "12024-01-01", "infinity"]),
        ("timestamp", ["-infinity", "1960-01-01 01:02:03.456", "infinity"]),
    ],
)
def test_groups_that_python_cannot_hold_are_those_of_duckdb(postgres, type, groups):
    options = {**LINES, "by": "g", "min_count": 1}
    result = sqlmine.itemsets(postgres.database, query=by_group(type, groups), **options)
    assert result.arrow().equals(in_duckdb(sqlmine.itemsets, by_group(type, groups), **options).arrow())
    with connect(postgres.database) as engine:  # as the first rows are printed
        shown = [str(group) for *_, group in engine.fetch(by_group(type, groups))]
    assert {"1 mon 2 days", "infinity"} & set(shown)


def test_numerics_come_back_exactly_or_not_at_all(postgres):
    def groups(cells, type="numeric", **options):
        query = by_group(type, cells)
        return sqlmine.itemsets(postgres.database, query=query, **LINES, by="g", min_count=1, **options)

    for cells in (["1." + "0" * 50, "9" * 38], ["0." + "1" * 38]):
        assert [row.g for row in groups(cells)] == list(map(Decimal, cells))
    for cells in (["1" * 40, "1" * 39 + "2"], ["1" * 20, "Infinity"]):
        with pytest.raises(InputError, match="--into, or cast the column to text"):
            groups(cells)
        assert [row.g for row in groups(cells, "text")] == cells
        groups(cells, into=(name := postgres.name_for_table()))
        assert postgres.rows(f"select g::text from {name} order by 1") == [(each,) for each in cells]


def test_frame_is_copied_to_the_server(postgres):
    cells = {
        "text": ["it's \\ é", None],
        "odd": [[float("-inf")], []],
        "bytes": [b"\0", None],
        "cost": [Decimal(1), None],
    }
    with connect(postgres.database) as engine:
        engine.upload("frame", pyarrow.table(cells))
        assert engine.download("select * from frame").read_all().to_pydict() == cells


# Plans


def test_keys_of_pairs_do_not_collide(postgres):
    key = Spell("postgres").hash_of_number("cast({} as bigint) + 1").format
    ids = "generate_series(0, 799)"
    with connect(postgres.database) as engine:
        select = (
            f"select count(*) - count(distinct xor({key('a')}, {key('b')})) from {ids} as a, {ids} as b where a < b"
        )
        assert engine.fetch(engine.translate(select)) == [(0,)]


def test_join_on_groups_that_may_be_null_is_a_hash_join(postgres, shop):
    join = f"select * from {shop} as one join {shop} as other on one.item is not distinct from other.item"
    with connect(postgres.database) as engine:
        assert "Hash Join" in str(engine.fetch(f"explain {engine.translate(join)}"))


def test_sparse_baskets_give_the_rows_of_duckdb(postgres, duck):
    """Enough baskets under a root for equal ones to be merged."""
    rng = Random(1)
    rows = lines([rng.sample(range(5), 3) + rng.sample(range(5, 900), 2) for _ in range(4000)])
    options = {**LINES, "min_count": 5, "max_len": 3, "counting": "projected"}
    for more in ({}, {"containing": ["0"]}, {"min_count": 900}):
        ours, theirs = (sqlmine.itemsets(db.database, store(db, rows), **options | more) for db in (postgres, duck))
        assert ours.arrow().equals(theirs.arrow())


def test_script_replays_in_psql(postgres, shop, tmp_path):
    taxonomy = pyarrow.table({"item": ["a", "b"], "kind": ["vowel", "it's \\ not"]})
    name, script = postgres.name_for_table(), tmp_path / "run.sql"
    options = {"taxonomy": taxonomy, "levels": ["item", "kind"], "into": name, "sql": script}
    sqlmine.rules(postgres.database, shop, **MINE, **options)
    stored = f"select *, obj_description(tableoid, 'pg_class') from {name} order by antecedent, consequent"
    before = postgres.rows(stored)
    postgres.rows(f"drop table {name}")
    psql = [postgres.server.programs / "psql", "-X", "-v", "ON_ERROR_STOP=1", "-f", script, postgres.database]
    subprocess.run(psql, check=True, capture_output=True)
    assert postgres.rows(stored) == before
    assert postgres.server.password not in script.read_text() + str(before)


# A caller's connection


@pytest.mark.parametrize("autocommit", [True, False])
def test_connection_is_given_back_as_it_was(postgres, shop, autocommit):
    with psycopg.connect(postgres.database, autocommit=autocommit, row_factory=psycopg.rows.dict_row) as connection:
        connection.execute("set work_mem = '5MB'; set datestyle = 'German'; set standard_conforming_strings = off")
        connection.execute(f"create temp table mine as select * from {shop}")
        temporary = "select relname from pg_class where relnamespace = pg_my_temp_schema()"
        before = [connection.execute(each).fetchall() for each in (SETTINGS, temporary)]
        connection.commit()
        assert len(sqlmine.itemsets(connection, "mine", **MINE)) == 7
        with pytest.raises(InputError, match="division by zero"):
            sqlmine.itemsets(connection, "mine", **MINE, where="1 / (basket - 3) = 0")
        assert (connection.autocommit, connection.info.transaction_status.name) == (autocommit, "IDLE")
        assert [connection.execute(each).fetchall() for each in (SETTINGS, temporary)] == before


def test_connection_inside_a_transaction_is_refused_and_keeps_its_work(postgres):
    table = store(postgres, lines("a"))
    with psycopg.connect(postgres.database) as connection:
        connection.execute(f"insert into {table} values (2, 'b')")
        with pytest.raises(InputError, match="inside a transaction"):
            sqlmine.itemsets(connection, table, **MINE)
    assert postgres.rows(f"select count(*) from {table}") == [(2,)]
    with pytest.raises(InputError, match="closed"):
        sqlmine.itemsets(connection, table, **MINE)


# Addresses and rights


def test_environment_and_password_file(postgres, shop, tmp_path, monkeypatch):
    passwords = tmp_path / "pgpass"
    passwords.write_text(f"*:*:*:miner:{postgres.server.password}\n")
    passwords.chmod(0o600)
    given = {
        "HOST": "127.0.0.1",
        "PORT": postgres.server.port,
        "USER": "miner",
        "DATABASE": "shop",
        "PASSFILE": passwords,
    }
    for name, value in given.items():
        monkeypatch.setenv(f"PG{name}", str(value))
    assert len(sqlmine.itemsets("postgresql://", shop, **MINE)) == 7


@pytest.mark.parametrize(
    "address, message",
    [
        ("miner:sesame@127.0.0.1:{port}/shop", "password authentication failed"),
        ("miner@127.0.0.1:{port}/shop?password=sesame", "password authentication failed"),
        ("miner:4711;sesame=1@127.0.0.1:{port}/shop", "password authentication failed"),
        ("miner:sesame@127.0.0.1:{unused}/shop", "Could not connect.*refused"),
        ("miner:sesame%zz@127.0.0.1:{port}/shop", "not a valid"),
        ("miner:open@sesame@127.0.0.1:{port}/shop", "not a valid"),
        ("miner:sesame/sesame@127.0.0.1:{port}/shop", "not a valid"),
    ],
)
def test_failure_to_connect_shows_no_password(postgres, address, message):
    address = "postgresql://" + address.format(port=postgres.server.port, unused=free_port())
    with pytest.raises(sqlmine.SqlmineError, match=message) as caught:
        sqlmine.itemsets(address, "lines", **MINE)
    shown = (everything_in(caught.value) + describe(address)).replace(str(postgres.server.port), "")
    assert "sesame" not in shown and ":4711" not in shown


def test_each_missing_right_is_named_and_no_more_are_needed(postgres):
    postgres.admin.execute(f"create role reader login password '{postgres.server.password}'")
    postgres.admin.execute("create database locked")
    address = postgres.server.address("reader", "locked")
    with postgres.server.connect("admin", "locked") as admin:
        admin.execute("revoke temp on database locked from public")
        admin.execute("create table lines as select 1 as basket, 'a' as item")
        for refusal, right, options in [
            ("to create temporary tables", "temp on database locked", {}),
            ("for table lines", "select on lines", {}),
            ("for schema public", "create on schema public", {"into": "found", "keep_steps": "public"}),
        ]:
            with pytest.raises(InputError, match=f"permission denied {refusal}.*The role needs"):
                sqlmine.itemsets(address, "lines", **LINES, min_count=1, **options)
            admin.execute(f"grant {right} to reader")
        assert len(sqlmine.itemsets(address, "lines", **LINES, min_count=1, **options)) == 1


@pytest.fixture(scope="module")
def guest(postgres):
    """The address of a role that may create nothing but temporary tables."""
    postgres.admin.execute(f"create role guest login password '{postgres.server.password}'")
    return postgres.server.address("guest")


@pytest.mark.parametrize(
    "target, message",
    [
        ({"into": "found"}, "permission denied for schema public.*for --into CREATE on the schema"),
        ({"into": "nowhere.found"}, 'schema "nowhere" does not exist'),
        ({"keep_steps": "public"}, "permission denied for schema public"),
        ({"keep_steps": "nowhere"}, "permission denied for database shop"),
    ],
)
def test_result_that_cannot_be_stored_is_refused_before_mining(guest, target, message):
    fails_if_read = "select 1 / (n - 1) as basket, n as item from generate_series(1, 2) as n"
    with pytest.raises(InputError, match=message):
        sqlmine.itemsets(guest, query=fails_if_read, **MINE, **target)


def test_a_table_that_cannot_be_replaced_is_refused_before_mining(postgres, shop, guest):
    sqlmine.itemsets(postgres.database, shop, **MINE, into="viewed")
    postgres.rows("create view of_viewed as select * from viewed")
    fails_if_read = "select 1 / (n - 1) as basket, n as item from generate_series(1, 2) as n"
    for database, message in [(guest, "must be owner"), (postgres.database, "depend on it")]:
        with pytest.raises(sqlmine.SqlmineError, match=message):
            sqlmine.itemsets(database, query=fails_if_read, **MINE, into="viewed", replace=True)
    assert postgres.rows("select count(*) from of_viewed") == [(7,)]


def test_trial_of_the_rights_leaves_nothing(postgres, shop):
    options = {**MINE, "into": "fresh.found", "keep_steps": "fresh"}
    with pytest.raises(InputError, match="no item"):
        sqlmine.itemsets(postgres.database, shop, **options, containing="z")
    assert postgres.rows("select to_regnamespace('fresh')") == [(None,)]
    assert len(list(sqlmine.itemsets(postgres.database, shop, **options))) == 7
    assert postgres.rows("select relname from pg_class where starts_with(relname, 'sqlmine_trial')") == []


def test_read_only_session_is_explained(postgres, shop):
    with pytest.raises(InputError, match="needs temporary tables"):
        sqlmine.itemsets(f"{postgres.database}?options=-cdefault_transaction_read_only%3Don", shop, **MINE)


# Faults


@contextmanager
def at_the_end_of_a_store(postgres, statement):
    """Runs when a table is commented on: the last step of --into, when the old table is dropped and the new full."""
    postgres.admin.execute(
        f"create function fault() returns event_trigger language plpgsql as 'begin {statement}; end';"
        "create event trigger fault on ddl_command_end when tag in ('COMMENT') execute function fault()"
    )
    try:
        yield
    finally:
        postgres.admin.execute("drop function fault cascade")


@pytest.fixture
def stalling_store(postgres, result_table):
    with at_the_end_of_a_store(postgres, "perform pg_sleep(600)"):
        yield


@pytest.mark.parametrize(
    "fault, status, message",
    [("interrupt", 130, "Interrupted"), ("kill", -signal.SIGKILL, ""), ("cut", 1, "connection to PostgreSQL was lost")],
)
def test_fault_while_replacing_keeps_the_old_table(
    postgres, shop, result_table, stalling_store, fault, status, message
):
    with started("itemsets", postgres.database, shop, *FLAGS, "--into", result_table, "--replace") as process:
        [pid] = until(lambda: sessions(postgres, "wait_event = 'PgSleep'"))
        if fault == "cut":
            postgres.admin.execute("select pg_terminate_backend(%s)", [pid])
        else:
            process.send_signal(signal.SIGINT if fault == "interrupt" else signal.SIGKILL)
        errors = process.communicate()[1]
    assert process.returncode == status and message in errors
    assert "Traceback" not in errors and postgres.server.password not in errors
    until(lambda: not sessions(postgres))


def test_full_disk_while_replacing_keeps_the_old_table(postgres, shop, result_table):
    with at_the_end_of_a_store(postgres, "raise disk_full"), pytest.raises(RunError, match="Free some space"):
        sqlmine.itemsets(postgres.database, shop, **MINE, into=result_table, replace=True)


def test_ctrl_c_after_any_statement_leaves_nothing_behind(postgres, shop, monkeypatch):
    name, adapter = postgres.name_for_table(), import_module("sqlmine.db.postgres.engine").Postgres
    sqlmine.itemsets(postgres.database, shop, **LINES, min_count=4, into=name)
    relations = "select relname from pg_class where relpersistence = 'p' or relnamespace = pg_my_temp_schema()"
    state = [SETTINGS, f"{relations} order by 1", f"select * from {name}"]
    before, execute = list(map(postgres.rows, state)), adapter.execute
    for last in count():
        statements = count()

        def interrupted(engine, statement, comment="", statements=statements, last=last):
            execute(engine, statement, comment)
            if next(statements) == last:
                raise KeyboardInterrupt

        monkeypatch.setattr(adapter, "execute", interrupted)
        try:
            sqlmine.itemsets(postgres.connection, shop, **MINE, max_len=2, into=name, replace=True)
        except Interrupted:
            assert list(map(postgres.rows, state)) == before
        else:
            break
    assert last > 10 and postgres.rows(f"select count(*) from {name}") == [(6,)]


def test_ctrl_c_cancels_the_statement_and_frees_a_callers_connection(postgres, shop):
    def interrupt():
        until(lambda: sessions(postgres, "wait_event = 'PgSleep'"))
        os.kill(os.getpid(), signal.SIGINT)

    connection = psycopg.connect(postgres.database, application_name="sqlmine")
    with connection, ThreadPoolExecutor() as pool:
        pool.submit(interrupt)
        with pytest.raises(Interrupted):
            sqlmine.itemsets(connection, shop, **MINE, where="pg_sleep(600) is not null")
        assert connection.execute("select from pg_class where relnamespace = pg_my_temp_schema()").rowcount == 0


def test_lost_connection_of_a_caller(postgres, shop):
    with psycopg.connect(postgres.database) as connection, pytest.raises(RunError, match="was lost"):
        sqlmine.itemsets(connection, shop, **MINE, where="pg_terminate_backend(pg_backend_pid())")


def test_table_with_a_view_on_it_is_not_replaced(postgres, shop, result_table):
    postgres.rows(f"create view {postgres.name_for_table()} as select * from {result_table}")
    with pytest.raises(sqlmine.SqlmineError, match="other objects depend on it"):
        sqlmine.itemsets(postgres.database, shop, **MINE, into=result_table, replace=True)


def test_a_reader_delays_only_the_storing_and_only_for_a_while(postgres, shop, result_table, monkeypatch):
    monkeypatch.setattr("sqlmine.db.postgres.engine._SECONDS_TO_LOCK", 0.05)
    with postgres.connection.transaction():
        postgres.rows(f"select * from {result_table}")
        with pytest.raises(InputError, match="no item"):  # so mining has begun
            sqlmine.itemsets(postgres.database, shop, **MINE, containing="z", into=result_table, replace=True)
        with pytest.raises(RunError, match="Another session is using the table"):
            sqlmine.itemsets(postgres.database, shop, **MINE, into=result_table, replace=True)


def test_a_table_that_takes_the_name_during_the_wait_is_not_replaced(postgres, shop):
    sqlmine.itemsets(postgres.database, shop, **MINE, into=(name := postgres.name_for_table()))
    with ThreadPoolExecutor() as pool:
        with postgres.connection.transaction():
            postgres.rows(f"select * from {name}")
            run = pool.submit(sqlmine.itemsets, postgres.database, shop, **MINE, into=name, replace=True)
            until(lambda: sessions(postgres, "wait_event_type = 'Lock'"))
            postgres.rows(f"drop table {name}; create table {name} as select 'theirs'")
        with pytest.raises(InputError, match="did not make it"):
            run.result()
    assert postgres.rows(f"select * from {name}") == [("theirs",)]


def test_a_table_s_own_indexes_and_constraints_do_not_keep_it_from_being_replaced(postgres, shop):
    sqlmine.itemsets(postgres.database, shop, **MINE, into=(name := postgres.name_for_table()))
    postgres.rows(f"alter table {name} add primary key (items), add check (count > 0), add id serial")
    assert len(list(sqlmine.itemsets(postgres.database, shop, **MINE, max_len=1, into=name, replace=True))) == 3


def test_runs_at_once(postgres, shop):
    shared, own = postgres.name_for_table(), postgres.name_for_table()

    def mine(into):
        return len(sqlmine.itemsets(postgres.database, shop, **MINE, into=into, replace=True))

    mine(shared)
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(mine, [shared, shared, own])) == [7, 7, 7]
    assert postgres.rows(f"select count(*) from {shared}") == [(7,)]


def test_of_two_runs_that_make_one_table_the_later_is_told(postgres, shop):
    name = postgres.name_for_table()
    with ThreadPoolExecutor() as pool:
        with postgres.connection.transaction():
            postgres.rows(f"create table {name} as select 'theirs'")
            run = pool.submit(sqlmine.itemsets, postgres.database, shop, **MINE, into=name, replace=True)
            until(lambda: sessions(postgres, "wait_event_type = 'Lock'"))
        with pytest.raises(RunError, match="Another session made a table of that name"):
            run.result()
    assert postgres.rows(f"select * from {name}") == [("theirs",)]


def test_source_is_read_once(postgres):
    """Each reading of this view gives other baskets."""
    postgres.rows("create sequence readings")
    view = postgres.name_for_table()
    postgres.rows(
        f"create view {view} as select basket, 'a' as item from generate_series(1, nextval('readings') + 1) as basket"
    )
    [row] = sqlmine.itemsets(postgres.database, view, **LINES, min_support=0.5)
    assert (row.count, row.total_baskets) == (2, 2)
