"""The fixture `db` runs one test body on every engine; `duck` is DuckDB alone."""

import importlib
import os

import pytest

ENGINES = os.environ.get("SQLMINE_ENGINES", "duckdb,postgres,spark").split(",")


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


@pytest.fixture(scope="session", params=ENGINES)
def db(request):
    return request.getfixturevalue({"duckdb": "duck"}.get(request.param, request.param))


def _engine_of(item):
    named = [name for name in ("postgres", "spark") if name in item.fixturenames]
    return named[0] if named else getattr(item, "callspec", None) and item.callspec.params.get("db")


def pytest_collection_modifyitems(config, items):
    """A run on Spark takes seconds, so a shared test runs there only if it is marked, or with SQLMINE_ALL_ON_SPARK."""

    def runs(item):
        engine = _engine_of(item) or "duckdb"
        shared_on_spark = engine == "spark" and "db" in item.fixturenames
        wanted = not shared_on_spark or item.get_closest_marker("spark_too") or os.environ.get("SQLMINE_ALL_ON_SPARK")
        return engine in ENGINES and wanted

    config.hook.pytest_deselected(items=[item for item in items if not runs(item)])
    items[:] = filter(runs, items)


def pytest_sessionfinish(session):
    """With SQLMINE_NO_SKIPS, as in CI, a skipped test is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("SQLMINE_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
