"""The made-up grocery shop of `sqlmine demo`. The data is the same on every run."""

from contextlib import closing
from pathlib import Path

import duckdb

from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.quoting import literal
from sqlmine.db.templates import render
from sqlmine.model.errors import InputError, RunError
from sqlmine.results.atomic import atomic_path

TABLES = ("products", "customers", "order_lines", "reviews", "clicks")
DEMO_FILE = "demo.duckdb"
DEMO_TABLE = "order_lines"
DEMO_OPTIONS = {"basket": "order_id", "item": "product", "min_support": "1%", "min_confidence": "0.5"}
_DEMO_MARK = "The made-up shop of sqlmine demo"


def build_shop(con: duckdb.DuckDBPyConnection) -> None:
    """Creates the shop's tables in an empty database."""
    for table in TABLES:
        con.execute(f"create table {table} as\n{render(f'commands/demo/{table}')}")


def build_demo() -> None:
    """An earlier demo is kept, with whatever was stored in it. Any other file of that name is left alone."""
    if Path(DEMO_FILE).exists():
        with closing(DuckDB.open(DEMO_FILE)) as engine:
            existing = engine.find((DEMO_TABLE,))
        if not existing or existing.comment != _DEMO_MARK:
            raise InputError(f"{DEMO_FILE} exists, and is not the demo shop. Run the demo in another folder.")
        return
    try:
        with atomic_path(Path(DEMO_FILE), replace=False) as temporary, duckdb.connect() as connection:
            connection.execute(
                f"attach {literal(str(temporary))} as demo (type duckdb, storage_version 'v1.0.0'); use demo"
            )
            build_shop(connection)
            connection.execute(f"comment on table {DEMO_TABLE} is {literal(_DEMO_MARK)}; checkpoint demo")
    except (OSError, duckdb.IOException) as error:
        raise RunError(f"Could not write {DEMO_FILE}: {error}") from error
