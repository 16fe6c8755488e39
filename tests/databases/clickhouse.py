"""ClickHouse, embedded by chdb, with its default settings. It runs compiled SQL only."""

from itertools import count

import duckdb
import pytest

from tests.databases.duckdb import create_table

session = pytest.importorskip("chdb.session", reason="chdb is missing: pip install '.[dev]'")


class Database:
    name = "clickhouse"

    def __init__(self, connection, folder):
        self.connection, self.folder, self._numbers = connection, folder, count()

    def name_for_table(self):
        return f"t{next(self._numbers)}"

    def table(self, columns, rows):
        name = self.name_for_table()
        path = self.folder / f"{name}.parquet"
        with duckdb.connect() as local:
            create_table(local, name, columns, rows)
            local.table(name).to_parquet(str(path))
        self.rows(f"create table {name} engine = Memory as select * from file('{path}')")
        return name

    def rows(self, sql):
        table = self.connection.query(sql, "ArrowTable")
        return list(zip(*(column.to_pylist() for column in table.columns), strict=True))


def start(folder):
    with session.Session(str(folder / "data")) as connection:
        yield Database(connection, folder)
