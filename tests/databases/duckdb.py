"""A DuckDB connection for the tests. The modules beside this one give the same for the other engines."""

from datetime import date
from functools import lru_cache
from itertools import count

import duckdb

from sqlmine.db.quoting import literal, quote

_literal = lru_cache(maxsize=None, typed=True)(literal)  # most cells of a large table repeat


class Database:
    name = "duckdb"

    def __init__(self, database):
        self.database = database
        self._numbers = count()

    def name_for_table(self):
        return f"t{next(self._numbers)}"

    def table(self, columns, rows):
        """A new table. `columns` maps each name to a DuckDB type."""
        name = self.name_for_table()
        create_table(self.database, name, columns, rows)
        return name

    def rows(self, sql):
        return self.database.execute(sql).fetchall()


def create_table(connection, name, columns, rows):
    connection.execute(f"create table {name} ({', '.join(f'{quote(each)} {type}' for each, type in columns.items())})")
    if rows := list(rows):
        connection.execute(
            f"insert into {name} values " + ", ".join(f"({', '.join(map(_value, row))})" for row in rows)
        )


def _value(value):
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, date):
        return f"'{value}'"
    return f"'{value!r}'::double" if isinstance(value, float) else _literal(value)


def start(folder):
    with duckdb.connect() as connection:
        yield Database(connection)


def as_parquet(folder, name, columns, rows):
    """The path of a new file with these rows."""
    with duckdb.connect() as local:
        create_table(local, name, columns, rows)
        local.table(name).to_parquet(str(path := folder / f"{name}.parquet"))
    return path
