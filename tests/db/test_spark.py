"""What only Spark can get wrong: its spellings, its sessions and its faults. All on a real Spark."""

import math
import os
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from datetime import date

import duckdb
import pyarrow
import pytest
import sqlglot

import sqlmine
from sqlmine.db import templates
from sqlmine.db.connecting import connect
from sqlmine.db.engine import Hints, TableName
from sqlmine.model.errors import InputError, Interrupted, RunError
from tests.databases.spark import free_port, need_java
from tests.helpers import LINES, D, counts, dicts, lines, store

SINGLES = {**LINES, "min_count": 2, "max_len": 1}
FLAGS = ["--basket", "basket", "--item", "item", "--min-count", "2", "--max-len", "1"]
PATIENCE = 90  # seconds until a wait counts as a hang
ENDLESS = "select id as basket, 1 as item from range(0, 1000000000000000, 1, 1) where xxhash64(id) = 0"


def command(*arguments, cwd=None, **environment):
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)), **environment}
    line = [sys.executable, "-m", "sqlmine", *arguments]
    return subprocess.run(line, cwd=cwd, env=environment, capture_output=True, text=True)


def assert_one_error(done, status, text):
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (status, "", 1), done.stderr
    assert text in done.stderr


class TestWithoutASession:
    @pytest.fixture
    def spark(self):
        """These start their own Spark, or fail to."""
        need_java()

    def test_a_later_run_finds_the_stored_table(self, spark, tmp_path):
        duckdb.sql("select range // 2 as basket, range % 3 as item from range(9)").to_parquet(f"{tmp_path}/a.parquet")
        call = ["itemsets", "spark:local[1]", "a.parquet", *FLAGS, "--into", "found", "--quiet"]
        place = {"cwd": tmp_path, "SPARK_LOCAL_IP": "127.0.0.1", "SPARK_SUBMIT_OPTS": "-XX:TieredStopAtLevel=1"}
        first = command(*call, **place)
        assert (first.returncode, first.stdout, first.stderr) == (0, "", "")
        assert_one_error(command(*call, **place), 2, "'spark_catalog.default.found' exists. Add --replace")
        assert {path.name for path in tmp_path.iterdir()} == {"a.parquet", "metastore_db", "spark-warehouse"}

    def test_missing_java(self, spark, tmp_path):
        assert_one_error(command("itemsets", "spark:local", "t", *FLAGS, JAVA_HOME=str(tmp_path)), 1, "Java 17")

    @pytest.mark.parametrize(
        ("address", "status", "text"),
        [
            ("spark:locale", 2, "is no Spark master"),
            ("spark:spark://127.0.0.1:{port}", 1, "does not answer"),
            ("sc://localhost:{port}/;token=hush", 1, "does not answer"),
            ("sc://localhost:{port}/path;token=hush", 2, "has the form"),
        ],
    )
    def test_an_address_that_leads_nowhere(self, spark, address, status, text):
        done = command("itemsets", address.format(port=free_port()), "t", *FLAGS)
        assert_one_error(done, status, text)
        assert "hush" not in done.stderr


@pytest.fixture(scope="module")
def shop(spark):
    return store(spark, lines(D))


@pytest.fixture(scope="module")
def earlier(spark, shop):
    name = spark.name_for_table()
    sqlmine.itemsets(spark.database, shop, **SINGLES, into=name)
    return name


@pytest.fixture(params=["classic", "connect"])
def database(request, spark):
    return spark.database if request.param == "classic" else spark.address


def held(spark):
    return {info.id() for info in spark.database.sparkContext._jsc.sc().getRDDStorageInfo()}


def jobs(spark):
    return spark.database.sparkContext.statusTracker().getActiveJobsIds()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "It never came about."
        time.sleep(0.1)


@contextmanager
def leaving_nothing(spark, earlier):
    def state():
        return spark.rows("show tables"), sorted(spark.rows(f"select * from {earlier}"))

    before, blocks = state(), held(spark)
    yield
    wait_until(lambda: not jobs(spark) and held(spark) <= blocks)
    assert state() == before


@contextmanager
def once_a_job_lasts(spark, action):
    def watch():
        def lasts():
            running = set(jobs(spark))
            time.sleep(3)
            tracker = spark.database.sparkContext.statusTracker()
            stages = (tracker.getStageInfo(each) for each in tracker.getActiveStageIds())
            return running & set(jobs(spark)) and any(stage and stage.numActiveTasks for stage in stages)

        wait_until(lasts)
        action()

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        watcher.join()


@contextmanager
def relay(port):
    """A port that leads to another, and a function that cuts the line."""
    listener, others, cut = socket.create_server(("127.0.0.1", 0)), {}, threading.Event()

    def carry():
        while not cut.is_set():
            for end in select.select([listener, *others], [], [], 0.05)[0]:
                if end is listener:
                    near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                    others.update({near: far, far: near})
                else:
                    with suppress(OSError):
                        others[end].sendall(end.recv(65536))
        for end in (listener, *others):
            end.close()

    threading.Thread(target=carry).start()
    try:
        yield listener.getsockname()[1], cut.set
    finally:
        cut.set()


def odd_expressions(engine):
    doubles = ["1e7", "0.00012", "1.5e-5", "2e16", "-0.5", "0", "120", "-Infinity"]
    expressions = [
        *("[4, 5][1]", "[4, 5][3]", "[4, 5, 6][2:3]", "[4][2:1]", "len(cast(null as int[]))", "generate_series(1, 0)"),
        *("list_has_all([1, 2], [2])", "xor(6, 3) = 5", "7 // 2", "bit_count(cast(-1 as bigint))"),
        "cast(9007199254740993 as hugeint) * 100000000000001 > cast(9007199254740992 as hugeint) * 100000000000001",
        *(r"'a\n${env:HOME}''\'", r"string_split('a\Eb\E', '\E')", "string_split('a.b', '.')", "trim('\xa0a ')"),
        "epoch_us(date '1960-03-04')",
        templates.Spell(engine).words("'ΟΔΟΣ İz it’s 東京'"),
        *(
            templates.macro("items/bins/macros", "category", engine, cell=f"'{each}'::double", kind="double")
            for each in doubles
        ),
    ]
    return "select " + ", ".join(f"{each} as c{place}" for place, each in enumerate(expressions))


@pytest.mark.parametrize("ansi", ["true", "false"])
def test_expressions_mean_what_they_mean_in_duckdb(spark, ansi):
    with connect(spark.database) as engine:
        engine.execute(f"set spark.sql.ansi.enabled = {ansi}")
        engine.execute("set time zone 'America/Los_Angeles'")
        assert (
            engine.fetch(engine.translate(odd_expressions("spark"))) == duckdb.sql(odd_expressions("duckdb")).fetchall()
        )


@pytest.mark.parametrize("ansi", ["true", "false"])
def test_having_may_divide_by_zero(spark, ansi):
    session, table = spark.database.newSession(), store(spark, lines("ab ab b"))
    session.conf.set("spark.sql.ansi.enabled", ansi)
    result = sqlmine.rules(session, table, **LINES, min_count=2, having="count / (antecedent_count - count) > 100")
    assert [row.antecedent for row in result] == [["a"]]


def test_text_is_compared_by_its_bytes_in_a_column_that_ignores_case(spark):
    query = "select 1 as basket, x collate unicode_ci as item from (values ('a'), ('A'), ('B')) as t(x)"
    result = sqlmine.itemsets(spark.database, query=query, **LINES, min_count=1, max_len=1)
    assert [row.items for row in result] == [["A"], ["B"], ["a"]]


def test_a_job_of_many_partitions_gives_the_rows_that_duckdb_gives(spark, tmp_path):
    made = "select range // 6 as basket, range // 6 % 2 as store, hash(range) % (3 + range % 12) as item"
    duckdb.sql(f"select basket, store, item::int as item from ({made} from range(150000))").to_parquet(
        path := str(tmp_path / "sales.parquet")
    )
    options = {**LINES, "by": "store", "min_support": 0.05, "max_len": 3, "counting": "vertical"}
    blocks = held(spark)
    assert list(sqlmine.rules(spark.address, path, **options)) == list(sqlmine.rules(path, **options))
    wait_until(lambda: held(spark) <= blocks)


def test_numbers_and_times_get_the_names_that_duckdb_gives(spark, tmp_path):
    cells = "range % 7 * 1.5e7 as x, range % 3 * 1e8 as y, timestamp '2020-01-01' + to_hours(range % 40) as t"
    duckdb.sql(f"select {cells} from range(60)").to_parquet(path := str(tmp_path / "records.parquet"))
    options = {"attributes": "x,y,t", "bins": ["x=width:40000000"], "min_count": 5, "max_len": 1}
    assert list(sqlmine.itemsets(spark.database, path, **options)) == list(sqlmine.itemsets(path, **options))


def test_rows_are_numbered_from_one_across_partitions(spark):
    query = "select array(1, cast(id % 2 as int) + 2) as items from range(0, 6, 1, 3)"
    result = sqlmine.baskets(spark.database, query=query, item_list="items", antecedent="1", consequent="2")
    assert sorted(map(tuple, result)) == [(number, number % 2 == 1) for number in range(1, 7)]


def test_plans_and_their_estimates_do_not_grow(spark):
    with connect(spark.database) as engine:
        engine.create_table("step_0", "select id from range(3)", "", Hints())
        for step in range(8):
            joins = " ".join(f"join step_{step} as t{number} using (id)" for number in range(3))
            engine.create_table(f"step_{step + 1}", f"select id from step_{step} {joins}", "", Hints())
        plan = engine.session.table("step_8")._jdf.queryExecution().optimizedPlan()
        assert "Join" not in plan.toString() and plan.stats().sizeInBytes() < 1000


def test_a_lost_step_is_an_error_and_not_a_second_reading(spark, shop):
    blocks = held(spark)
    with pytest.raises(RunError, match="lost an executor"), connect(spark.database) as engine:
        engine.create_table("step", f"select * from {shop}", "", Hints())
        wait_until(lambda: held(spark) - blocks)
        for number in held(spark) - blocks:
            spark.database.sparkContext._jsc.sc().unpersistRDD(number, True)
        engine.fetch("select * from step")


def test_an_uploaded_table_keeps_its_values(database):
    table = pyarrow.table(
        {"a b": ["\\${x}'", None], "list": [[1], []], "x": [math.inf, 1], "day": [date(2020, 1, 1)] * 2}
    )
    with connect(database) as engine:
        engine.upload("side", table)
        assert engine.download("select * from side").read_all().to_pylist() == table.to_pylist()
        scripted = engine.script[-1][1].partition("\n")[2]
        assert engine.download(scripted).read_all().to_pylist() == table.to_pylist()


@pytest.fixture(params=["classic", "connect"])
def session(request, spark):
    """A caller's own."""
    from pyspark.sql.connect.session import SparkSession

    return spark.database.newSession() if request.param == "classic" else SparkSession(spark.address)


def test_a_callers_catalog_schema_and_variables_hold(spark, shop, session):
    """The default catalog has a table of the same name, with other rows."""
    for setting, value in {
        "": "org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog",
        ".url": f"jdbc:derby:memory:{spark.name_for_table()};create=true",
        ".driver": "org.apache.derby.iapi.jdbc.AutoloadedDriver",
    }.items():
        session.conf.set(f"spark.sql.catalog.prod{setting}", value)
    spark.database._jvm.System.setProperty("derby.stream.error.file", str(spark.folder / "derby.log"))
    for statement in [
        "create schema prod.shop",
        "use prod.shop",
        f"create table {shop} (basket int, item int)",
        f"insert into {shop} values (1, 7), (2, 7), (3, 7), (1, 8), (2, 8), (1, 9), (2, 9)",
        "declare variable last int default 9",
        "set variable last = 2",
        "declare variable `left out` = array(8)",
        f"create temporary view early as select * from {shop} where basket <= session.last",
    ]:
        session.sql(statement)
    where = f"not array_contains(`left out`, item) and basket in (select basket from {shop})"
    assert counts(dicts(sqlmine.itemsets(session, shop, **SINGLES))) == {"7": 3, "8": 2, "9": 2}
    assert counts(dicts(sqlmine.itemsets(session, "early", **SINGLES, where=where))) == {"7": 2, "9": 2}
    with connect(session) as engine:
        assert [engine.destination(each) for each in [(), ("shop",), ("spark_catalog", "default")]] == [
            *[("prod", "shop")] * 2,
            ("spark_catalog", "default"),
        ]


def test_a_callers_path_holds(spark, shop, session):
    schema = spark.name_for_table()
    spark.rows(f"create schema {schema}")
    spark.rows(f"create view {schema}.{shop} as select 1 as basket, 'z' as item")
    session.conf.set("spark.sql.path.enabled", "true")
    session.sql(f"set path = system_path, spark_catalog.{schema}, spark_catalog.default")
    with connect(session) as engine:
        assert engine.find((shop,)).name == TableName(("spark_catalog", schema), shop)
        assert engine.fetch(f"select item from {shop}") == [("z",)]


def test_a_table_whose_files_are_the_input_is_not_replaced(spark, earlier):
    with pytest.raises(InputError, match="is an input"):
        path = str(spark.folder / "warehouse" / earlier)
        sqlmine.itemsets(spark.database, path, item_list="items", into=earlier, replace=True)


def test_times_of_day_are_kept_as_they_are(spark):
    session, query = spark.database.newSession(), "select make_time(id % 2, 30, 0) as at from range(4)"
    session.conf.set("spark.sql.timeType.enabled", "true")
    result = sqlmine.itemsets(session, query=query, attributes="at", min_count=2)
    assert counts(dicts(result)) == {"at=00:30:00": 2, "at=01:30:00": 2}


def test_a_callers_session_is_left_as_it_was(spark, shop, session):
    into = spark.name_for_table()
    session.conf.set("spark.sql.shuffle.partitions", "3")
    session.sql(f"cache table mine as select * from {shop}")
    settings, blocks = session.conf.getAll, held(spark)
    for min_count, rows in [(1, 4), (2, 3)]:
        sqlmine.itemsets(session, "mine", **SINGLES | {"min_count": min_count}, into=into, replace=True)
        assert len(session.table(into).collect()) == rows
    assert session.conf.getAll == settings and session.catalog.isCached("mine")
    assert [name for _, name, is_temporary in session.sql("show views").collect() if is_temporary] == ["mine"]
    wait_until(lambda: held(spark) <= blocks)
    session.catalog.uncacheTable("mine")


def test_a_failed_replacement_keeps_the_earlier_table(spark, database, earlier):
    with (
        leaving_nothing(spark, earlier),
        pytest.raises(InputError, match="DIVIDE_BY_ZERO"),
        connect(database) as engine,
    ):
        engine.create_table("step", "select id from range(9)", "", Hints())
        engine.store(engine.find((earlier,)).name, "select 1 / (id - 8) as x from step", "", lambda _: None)


def test_ctrl_c_cancels_the_jobs(spark, database, earlier):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # pyspark's own would cancel them for us
    try:
        with (
            leaving_nothing(spark, earlier),
            once_a_job_lasts(spark, lambda: signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)),
            pytest.raises(Interrupted),
        ):
            sqlmine.itemsets(database, query=ENDLESS, **SINGLES, into=earlier, replace=True)
    finally:
        signal.signal(signal.SIGINT, before)


def test_a_connection_lost_mid_run(spark, earlier):
    with relay(spark.port) as (port, cut), once_a_job_lasts(spark, cut):
        address = spark.address.replace(f":{spark.port}", f":{port}")
        done = command("itemsets", address, "--query", ENDLESS, *FLAGS, "--into", earlier, "--replace")
    spark.database.sparkContext.cancelAllJobs()
    assert_one_error(done, 1, "connection to it was lost")
    assert len(spark.rows(f"select * from {earlier}")) == 3


def test_a_wrong_token(spark, shop):
    done = command("itemsets", spark.address + "x", shop, *FLAGS)
    assert_one_error(done, 1, "another token")
    assert spark.token not in done.stderr


def test_a_schema_that_cannot_be_written_to(spark, tmp_path):
    spark.rows(f"create schema closed location '{tmp_path}/closed'")
    (tmp_path / "closed").rmdir()
    (tmp_path / "closed").touch()  # which stops root too
    with pytest.raises(RunError, match="to write in the schema's folder"), connect(spark.database) as engine:
        engine.store(TableName(("spark_catalog", "closed"), "found"), "select 1 as x", "", lambda _: None)
    assert spark.rows("show tables in closed") == []


@pytest.mark.parametrize(
    ("table", "options", "text"),
    [
        ("absent", {}, "There is no table or view 'absent'"),
        ("a.b.c", {}, "There is no table or view"),
        ("./absent.parquet", {}, "Path does not exist"),
        ("sales.csv", {}, "must be Parquet"),
        (None, {"query": "select nothing"}, "`nothing` cannot be resolved"),
    ],
)
def test_wrong_input_gets_one_line(database, capfd, table, options, text):
    with pytest.raises(InputError, match=text) as raised:
        sqlmine.itemsets(database, table, **SINGLES, **options)
    assert "\n" not in str(raised.value) and capfd.readouterr() == ("", "")


def test_the_script_replays_in_spark_sql(spark, tmp_path):
    shop, script = store(spark, lines([["a\\", "${b}", "c;"]] * 2)), tmp_path / "run.sql"
    result = sqlmine.itemsets(spark.database, shop, **LINES, min_count=2, exclude="${b}", sql=script)
    session, text, start = spark.database.newSession(), script.read_text(), 0
    for token in sqlglot.tokenize(text, "spark"):
        if token.token_type is sqlglot.TokenType.SEMICOLON:
            rows, start = session.sql(text[start : token.start]).collect(), token.end + 1
    assert [row.asDict() for row in rows] == dicts(result)
    assert counts(dicts(result)) == {"a\\": 2, "c;": 2, "a\\ + c;": 2}
