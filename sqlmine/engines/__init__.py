"""Picks and opens the engine for what the user calls DATABASE. Another engine's library is imported only if needed."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from typing import Any

from duckdb import DuckDBPyConnection

from sqlmine.engines.base import Engine
from sqlmine.engines.duckdb import DuckDB
from sqlmine.errors import InputError
from sqlmine.input.files import is_file
from sqlmine.input.frames import is_frame
from sqlmine.options import Options, flag

# For each adapter module: how its addresses start, the package of its connections, and what to install.
_SERVERS = {
    "postgres": (("postgresql://", "postgres://"), "psycopg", "psycopg[binary]"),
    "spark": (("sc://", "spark:"), "pyspark", "pyspark[connect]"),
}


def _packages(value: object) -> set[str]:
    return {cls.__module__.partition(".")[0] for cls in type(value).__mro__}


def server_of(database: Any) -> str | None:
    for name, (prefixes, package, _) in _SERVERS.items():
        if database.startswith(prefixes) if isinstance(database, str) else package in _packages(database):
            return name
    return None


def describe(database: Any) -> str:
    """DATABASE as it may be shown: an address loses its password and its parameters, which may hold one."""
    if not isinstance(database, str):
        return "DATABASE"
    scheme, separator, rest = database.partition("://")
    if not separator:
        return database
    credentials, at, place = re.split(r"[?;][\w.]+=", rest)[0].rpartition("@")
    if "@" in rest and not at and re.search(r":(?!\d+(,.*)?/)", place):  # a password that looks like a parameter
        return f"{scheme}://…"
    return f"{scheme}://{credentials.partition(':')[0]}{at}{place}"


@contextmanager
def connect(database: Any, options: Options) -> Iterator[Engine]:
    engine = _open(database, options)
    with closing(engine), engine.errors():
        yield engine


def _open(database: Any, options: Options) -> Engine:
    if type(database).__name__ == "DuckDBCursorWrapper":  # the `session` of a Python model in dbt-duckdb
        database = database._cursor
    server = server_of(database)
    if server or isinstance(database, DuckDBPyConnection):
        for name in options.given.keys() & {"memory_limit", "threads"}:
            raise InputError(
                f"{flag(name)} is for a DuckDB that sqlmine opens. Set it on your own server or connection."
            )
        return _open_server(server, database) if server else DuckDB.borrow(database)
    write = bool(options.into or options.keep_steps)
    if is_frame(database) or is_file(database, options.basket_per_line):
        if write:
            raise InputError(
                "--into and --keep-steps need a database. To save what a file or frame gives, use --output."
            )
        return DuckDB.open(memory=options.memory_limit, threads=options.threads)
    if not isinstance(database, str):
        raise InputError(f"Cannot mine a {type(database).__name__}. Give a path, address, connection or data frame.")
    if "://" in database or re.search(r"\b(password|dbname)=", database):
        raise InputError("An address must start with postgresql://, sc:// or spark:.")
    return DuckDB.open(database, write=write, memory=options.memory_limit, threads=options.threads)


def _open_server(server: str, database: Any) -> Engine:
    _, package, requirement = _SERVERS[server]
    try:
        import_module(package)
    except ImportError:
        raise InputError(
            f"This engine needs the extra sqlmine[{server}]. In a clone of sqlmine, run: pip install '.[{server}]' "
            f"(or anywhere: pip install '{requirement}')"
        ) from None
    engine: Engine = import_module(f"sqlmine.engines.{server}").connect(database)
    return engine
