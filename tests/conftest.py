"""The fixture `db` runs one test body on every engine, and `any_db` also on those that only run compiled SQL.

`duck` is DuckDB alone.
"""

import importlib
import os
from collections import Counter

import pytest

ENGINES = os.environ.get("SQLMINE_ENGINES", "duckdb,postgres,spark,sqlite,clickhouse").split(",")
ONLY_COMPILED = ("sqlite", "clickhouse")
#: Fixtures that start a program. With several workers, all tests of one go to the same worker, so it starts once.
PROGRAMS = ("postgres", "spark", "clickhouse", "browser")
QUICK_CASES = 2


def pytest_addoption(parser):
    help = f"Run the first {QUICK_CASES} cases of each test, but none that is slow or needs a server or a browser."
    parser.addoption("--quick", action="store_true", help=help)


def _database(name, tmp_path_factory):
    yield from importlib.import_module(f"tests.databases.{name}").start(tmp_path_factory.mktemp(name))


@pytest.fixture(scope="session")
def duck(tmp_path_factory):
    yield from _database("duckdb", tmp_path_factory)


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    yield from _database("postgres", tmp_path_factory)


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    yield from _database("spark", tmp_path_factory)


@pytest.fixture(scope="session")
def sqlite(tmp_path_factory):
    yield from _database("sqlite", tmp_path_factory)


@pytest.fixture(scope="session")
def clickhouse(tmp_path_factory):
    yield from _database("clickhouse", tmp_path_factory)


@pytest.fixture(scope="session", params=[name for name in ENGINES if name not in ONLY_COMPILED])
def db(request):
    return request.getfixturevalue({"duckdb": "duck"}.get(request.param, request.param))


@pytest.fixture(scope="session", params=ENGINES)
def any_db(request):
    return request.getfixturevalue({"duckdb": "duck"}.get(request.param, request.param))


def _shared_on(item):
    """The engine of a test that engines share."""
    return next((item.callspec.params[name] for name in ("db", "any_db") if name in item.fixturenames), None)


def _program_of(item):
    return next((name for name in PROGRAMS if name in (_shared_on(item), *item.fixturenames)), None)


def _is_on_a_wanted_engine(item):
    """A run on Spark takes seconds, so a shared test runs there only if it is marked, or with SQLMINE_ALL_ON_SPARK."""
    program = _program_of(item)
    engine = _shared_on(item) or (program if program in ("postgres", "spark", "clickhouse") else "duckdb")
    shared_on_spark = _shared_on(item) == "spark"
    wanted = not shared_on_spark or item.get_closest_marker("spark_too") or os.environ.get("SQLMINE_ALL_ON_SPARK")
    return engine in ENGINES and wanted


def _quick(items):
    cases = Counter()
    for item in items:
        if not (_program_of(item) or item.get_closest_marker("slow")):
            cases[item.function] += 1
            if cases[item.function] <= QUICK_CASES:
                yield item


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    wanted = filter(_is_on_a_wanted_engine, items)
    kept = list(_quick(wanted) if config.getoption("quick") else wanted)
    config.hook.pytest_deselected(items=list(set(items) - set(kept)))
    items[:] = kept
    for item in items:
        if program := _program_of(item):
            item.add_marker(pytest.mark.xdist_group(program))


def pytest_sessionfinish(session):
    """With SQLMINE_NO_SKIPS, as in CI, a skipped test is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("SQLMINE_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
