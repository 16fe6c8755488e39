"""SQLite, which runs compiled SQL only."""

import sqlite3
from contextlib import closing
from datetime import date
from decimal import Decimal
from itertools import count

from sqlmine.db.quoting import quote


class Database:
    name = "sqlite"

    def __init__(self, connection):
        self.connection, self._numbers = connection, count()

    def name_for_table(self):
        return f"t{next(self._numbers)}"

    def table(self, columns, rows):
        name, declared = self.name_for_table(), (f"{quote(each)} {type}" for each, type in columns.items())
        self.connection.execute(f"create table {name} ({', '.join(declared)})")
        cells = [[str(cell) if isinstance(cell, Decimal | date) else cell for cell in row] for row in rows]
        self.connection.executemany(f"insert into {name} values ({', '.join('?' * len(columns))})", cells)
        return name

    def rows(self, sql):
        return self.connection.execute(sql).fetchall()


def start(folder):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        yield Database(connection)
