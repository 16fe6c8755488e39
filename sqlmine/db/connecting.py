"""Opens the engine for what the user calls DATABASE. A server's library is imported only if it is needed."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from typing import Any

from duckdb import DuckDBPyConnection

from sqlmine.db.addresses import SERVERS, server_of
from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.engine import Engine
from sqlmine.model.errors import InputError
from sqlmine.model.specs import Resources
from sqlmine.model.words import flag

_ANY_RESOURCES = Resources()


@contextmanager
def connect(database: Any, resources: Resources = _ANY_RESOURCES, *, write: bool = False) -> Iterator[Engine]:
    """With None, it is an empty DuckDB. `write` is whether a file of DuckDB's is opened for writing."""
    engine = _open(database, resources, write)
    with closing(engine), engine.errors():
        yield engine


@contextmanager
def scratch_duckdb(memory: int | None = None) -> Iterator[DuckDB]:
    with closing(DuckDB.open(memory=memory)) as engine, engine.errors():
        yield engine


def _open(database: Any, resources: Resources, write: bool) -> Engine:
    if type(database).__name__ == "DuckDBCursorWrapper":  # the `session` of a Python model in dbt-duckdb
        database = database._cursor
    server = server_of(database)
    if server or isinstance(database, DuckDBPyConnection):
        for name in (name for name, value in vars(resources).items() if value):
            raise InputError(
                f"{flag(name)} is for a DuckDB that sqlmine opens. Set it on your own server or connection."
            )
        return _open_server(server, database) if server else DuckDB.borrow(database)
    if not isinstance(database, str | None):
        raise InputError(f"Cannot mine a {type(database).__name__}. Give a path, address, connection or data frame.")
    if database and ("://" in database or re.search(r"\b(password|dbname)=", database)):
        raise InputError("An address must start with postgresql://, sc:// or spark:.")
    return DuckDB.open(database, write=write, memory=resources.memory_limit, threads=resources.threads)


def _open_server(server: str, database: Any) -> Engine:
    _, package, requirement = SERVERS[server]
    try:
        import_module(package)
    except ImportError:
        raise InputError(
            f"This engine needs the extra sqlmine[{server}]. In a clone of sqlmine, run: pip install '.[{server}]' "
            f"(or anywhere: pip install '{requirement}')"
        ) from None
    engine: Engine = import_module(f"sqlmine.db.{server}.engine").connect(database)
    return engine
