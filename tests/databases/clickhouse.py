"""ClickHouse, embedded by chdb, with its default settings. It runs compiled SQL only."""

from itertools import count

import pytest

from tests.databases.duckdb import as_parquet

session = pytest.importorskip("chdb.session", reason="chdb is missing: pip install '.[dev]'")


class Database:
    name = "clickhouse"

    def __init__(self, connection, folder):
        self.connection, self.folder, self._numbers = connection, folder, count()

    def name_for_table(self):
        return f"t{next(self._numbers)}"

    def table(self, columns, rows):
        name = self.name_for_table()
        path = as_parquet(self.folder, name, columns, rows)
        self.rows(f"create table {name} engine = Memory as select * from file('{path}')")
        return name

    def rows(self, sql):
        table = self.connection.query(sql, "ArrowTable")
        return list(zip(*(column.to_pylist() for column in table.columns), strict=True))


def start(folder):
    with session.Session(str(folder / "data")) as connection:
        yield Database(connection, folder)
