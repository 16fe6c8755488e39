"""The made-up grocery shop of `sqlmine demo`. The data is the same on every run."""

from duckdb import DuckDBPyConnection

from sqlmine.templates import render

TABLES = ("products", "customers", "order_lines", "reviews", "clicks")


def build_shop(con: DuckDBPyConnection) -> None:
    """Creates the shop's tables in an empty database."""
    for table in TABLES:
        con.execute(f"create table {table} as\n{render(f'demo/{table}')}")
