"""PostgreSQL: a session that sqlmine opens, or a caller's psycopg connection. Each step is a transaction of its own."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NamedTuple

import psycopg
import pyarrow
from psycopg import errors
from psycopg.adapt import Loader
from psycopg.rows import tuple_row

from sqlmine.db.engine import Capacity, Check, Column, Engine, Existing, Hints, Kind, Parts, TableName
from sqlmine.db.postgres import arrow, connections, times
from sqlmine.db.postgres.functions import BYTE_FUNCTIONS, FUNCTIONS, UNICODE_FUNCTIONS
from sqlmine.db.templates import render
from sqlmine.db.translation import translate
from sqlmine.model.errors import InputError, Interrupted, RunError

_ROWS_A_BATCH = 10_000
_WORK_MEMORY_KB = 256 * 1024
_SECONDS_TO_LOCK = 10
_SETTINGS = {
    "client_encoding": "UTF8",
    "standard_conforming_strings": "on",
    "datestyle": "ISO",
    "intervalstyle": "postgres",
    "extra_float_digits": "1",
    "client_min_messages": "warning",  # not a notice for each view that goes with its table
    "default_statistics_target": "10",
    "jit": "off",
    # No step has an index or an order to use, and one that the planner takes for small may be huge.
    "enable_nestloop": "off",
    "enable_mergejoin": "off",
}
_KINDS: dict[str, Kind] = {
    "text": "text",
    "int[248]": "integer",
    "numeric": "decimal",
    "float4": "real",
    "float8": "double",
    "money": "money",
    "bool": "boolean",
    "date": "date",
    "timestamp(tz)?": "timestamp",
    "time": "time",
}
_WRONG_INPUT = (psycopg.ProgrammingError, psycopg.DataError, psycopg.NotSupportedError, errors.ReadOnlySqlTransaction)
_DROP_DEPENDENTS = "Drop what depends on it, or choose another name."
_ADVICE: dict[type[psycopg.Error], str] = {
    errors.InsufficientPrivilege: "The role needs SELECT on what it reads, USAGE on its schema and TEMP on the "
    "database; for --into CREATE on the schema; to replace a table, its ownership; and for a new --keep-steps schema, "
    "CREATE on the database.",
    errors.ReadOnlySqlTransaction: "sqlmine needs temporary tables, which a standby or read-only session cannot have.",
    errors.DependentObjectsStillExist: _DROP_DEPENDENTS,
    errors.LockNotAvailable: "Another session is using the table, which is left as it was. Run again once that "
    f"session's transaction has ended. Storing waits {_SECONDS_TO_LOCK} seconds, unless lock_timeout is set.",
    errors.UniqueViolation: "Another session made a table of that name meanwhile.",
    errors.DiskFull: "Free some space on the server, or raise the support.",
}


class _Field(NamedTuple):
    """`type` is a list's members' type. It is "text" for every kind of string and for enums."""

    name: str
    type: str
    is_list: bool


def connect(database: Any) -> Engine:
    with ExitStack() as stack:
        connection = connections.dial(database) if isinstance(database, str) else database
        if connection is not database:
            stack.callback(connection.close)
        connections.check(connection)
        engine = Postgres(connection, stack.pop_all())
        stack.callback(engine.close)
        with engine.errors():
            engine.prepare()
        stack.pop_all()
    return engine


def _kind(type: str) -> Kind:
    return next((kind for pattern, kind in _KINDS.items() if re.fullmatch(pattern, type)), "other")


def _cursor(connection: psycopg.Connection[Any], loaders: Mapping[str, type[Loader]]) -> psycopg.Cursor[Any]:
    cursor = psycopg.Cursor(connection, row_factory=tuple_row)
    psycopg.postgres.register_default_adapters(cursor)  # a caller's may read numeric as float
    for type, loader in loaders.items():
        cursor.adapters.register_loader(type, loader)
    return cursor


class Postgres(Engine):
    name = "postgres"
    # Sorts and groups spill to disk, so the memory only bounds a batch's scratch space.
    capacity = Capacity(memory=2**31, chunk_bits=(64, 4096))

    def __init__(self, connection: psycopg.Connection[Any], on_close: ExitStack) -> None:
        super().__init__()
        self.connection = connection
        self._cursor = _cursor(connection, times.FOR_PYTHON)
        self._scratch: dict[str, str] = {}
        self._on_close = on_close
        self._functions = FUNCTIONS

    def prepare(self) -> None:
        """Change the session for this run, and note how to put each change back."""
        self._on_close.callback(self._undo, self.connection.set_autocommit, self.connection.autocommit)
        self.connection.set_autocommit(True)
        [(work_memory, unicode)] = self.fetch(render("db/postgres/session"))
        is_bytes = self.connection.info.parameter_status("server_encoding") == "SQL_ASCII"
        self._functions = UNICODE_FUNCTIONS if unicode else BYTE_FUNCTIONS if is_bytes else FUNCTIONS
        for name, value in (_SETTINGS | {"work_mem": f"{max(work_memory, _WORK_MEMORY_KB)}kB"}).items():
            self._set(name, value)
            self.script.append(("", f"set {name} = {self.literal(value)}"))
        with suppress(errors.InvalidParameterValue):  # a server on Windows cannot watch for a killed client
            self._set("client_connection_check_interval", "1s")
        self._on_close.callback(self._undo, self._drop_scratch)

    def _set(self, name: str, value: str) -> None:
        # The driver knows the encoding. Until that is set, a SQL_ASCII database answers SHOW in bytes.
        before = self.connection.info.parameter_status(name) or self.fetch(f"show {name}")[0][0]
        self._on_close.callback(self._undo, self._run, f"set {name} = {self.literal(before)}")
        self._run(f"set {name} = {self.literal(value)}")

    def _undo(self, action: Callable[..., object], *arguments: object) -> None:
        """A lost session has taken its settings and its temporary tables with it, and a read-only one made none."""
        with suppress(psycopg.OperationalError, errors.ReadOnlySqlTransaction):
            action(*arguments)

    def _run(self, statement: str) -> psycopg.Cursor[tuple[Any, ...]]:
        """On Ctrl-C, psycopg cancels the statement on the server, and waits for it to end."""
        return self._cursor.execute(statement, prepare=False)

    @contextmanager
    def _transaction(self, end: str = "commit") -> Iterator[None]:
        try:
            self._run("begin isolation level read committed")
            yield
            self._run(end)
        except BaseException:
            self._undo(self._run, "rollback")
            raise

    def translate(self, sql: str) -> str:
        return translate(sql, self.name, self._functions)

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            raise Interrupted("Interrupted.") from None
        except psycopg.Error as error:
            cause = (error.diag.message_primary or str(error)).partition("\n")[0].rstrip(".")
            if self.connection.closed:
                raise RunError(f"The connection to PostgreSQL was lost: {cause}.") from None
            advice = _ADVICE.get(type(error), error.diag.message_hint or "")
            kind = InputError if isinstance(error, _WRONG_INPUT) else RunError
            raise kind(f"PostgreSQL: {cause}. {advice}".strip()) from None

    def execute(self, statement: str, comment: str = "") -> None:
        self.script.append((comment, statement))
        self._run(statement)

    def create_table(self, name: str, select: str, comment: str, hints: Hints) -> int:
        self._scratch[name] = "table"
        self.execute(f"create temp table {name} as\n{select}", comment)
        rows = self._cursor.rowcount
        self.execute(f"analyze {name}")  # autovacuum cannot see a temporary table
        return rows

    def _create_view(self, name: str, select: str, comment: str) -> None:
        self._scratch[name] = "view"
        self.execute(f"create temp view {name} as\n{select}", comment)

    def drop(self, name: str) -> None:
        self.execute(f"drop {self._scratch[name]} {name} cascade")
        del self._scratch[name]

    def fetch(self, select: str) -> list[tuple[Any, ...]]:
        return self._run(select).fetchall()

    def download(self, select: str) -> pyarrow.RecordBatchReader:
        rows = f"({select}) as downloaded"
        fields, casts = [], []
        for field in self._fields(rows):
            type = self._arrow_type(field, rows)
            fields.append((field.name, pyarrow.list_(type) if field.is_list else type))
            sent = field.type if type == pyarrow.month_day_nano_interval() else arrow.postgres_type(type)
            casts.append(f"cast({self.spell([field.name])} as {sent}{'[]' * field.is_list})")
        with self._transaction():
            self._run(f"declare sqlmine_rows no scroll cursor for select {', '.join(casts)} from {rows}")
            cursor, fetch = _cursor(self.connection, times.FOR_ARROW), f"fetch {_ROWS_A_BATCH} sqlmine_rows"
            batches = iter(lambda: cursor.execute(fetch, prepare=False, binary=True).fetchall(), [])
            return arrow.spooled(pyarrow.schema(fields), batches)

    def _arrow_type(self, field: _Field, rows: str) -> pyarrow.DataType:
        if field.type != "numeric":
            return arrow.arrow_type(field.type, getattr(self.connection.info.timezone, "key", "UTC"))
        digits = render("db/postgres/digits", rows=rows, column=self.spell([field.name]), is_list=field.is_list)
        return arrow.number_type(field.name, *self.fetch(digits)[0])

    def upload(self, name: str, table: pyarrow.Table) -> None:
        """As INSERTs, so that the script holds the rows too."""
        self._scratch[name] = "table"
        columns = (f"{self.spell([each.name])} {arrow.postgres_type(each.type)}" for each in table.schema)
        self.execute(f"create temp table {name} ({', '.join(columns)})", "A file or a data frame.")
        for batch in table.to_batches(_ROWS_A_BATCH):
            rows = self.literal(arrow.as_json(batch))
            self.execute(f"insert into {name} select * from json_populate_recordset(null::{name}, {rows})")
        self.execute(f"analyze {name}")

    def _fields(self, relation: str) -> list[_Field]:
        description = self._run(f"select * from {relation} limit 0").description or []
        types = self.fetch(render("db/postgres/types", oids=[column.type_code for column in description]))
        return [_Field(column.name, *type) for column, type in zip(description, types, strict=True)]

    def columns(self, relation: str) -> list[Column]:
        return [
            Column(name, "list", _kind(type)) if is_list else Column(name, _kind(type))
            for name, type, is_list in self._fields(relation)
        ]

    def readable_columns(self, table: str) -> tuple[str, list[str]]:
        found = self.fetch(render("db/postgres/denied_columns", table=table))
        denied = [name for name, is_denied in found if is_denied]
        if len(denied) in (0, len(found)):
            return "*", []
        return ", ".join(self.spell([name]) for name, is_denied in found if not is_denied), denied

    def tables(self) -> list[str]:
        return [name for (name,) in self.fetch(render("db/postgres/tables"))]

    def names_in(self, schema: Parts) -> list[str]:
        return [name for (name,) in self.fetch(render("db/postgres/names_in", schema=self.spell(schema)))]

    def find(self, name: Parts) -> Existing | None:
        if not all(name) or name[:-2] not in ((), (self.connection.info.dbname,)):
            return None
        for schema, found, is_table, comment in self.fetch(render("db/postgres/find", name=self.spell(name))):
            return Existing(TableName((schema,), found), is_table, comment)
        return None

    def reads(self, relation: str, table: TableName) -> bool:
        """Planning a query takes a reader's lock on all that it would read."""
        with self._transaction(end="rollback"):
            self._run(f"explain select from {relation}")
            return bool(self.fetch(render("db/postgres/is_locked", table=self.spell_table(table))))

    def _lacks_schema(self, schema: Parts) -> bool:
        return self.fetch(f"select to_regnamespace({self.literal(self.spell(schema[-1:]))})") == [(None,)]

    def create_schema(self, schema: Parts) -> None:
        """Even IF NOT EXISTS needs the right to create one."""
        if self._lacks_schema(schema):
            super().create_schema(schema)

    def destination(self, schema: Parts, *, may_be_new: bool = False) -> Parts:
        """By a trial that is rolled back, so that the server judges, and in its own words."""
        trial = (*schema, f"sqlmine_trial_{self.connection.info.backend_pid}")
        with self._transaction(end="rollback"):
            if may_be_new and self._lacks_schema(schema):
                self._run(f"create schema {self.spell(schema[-1:])}")
            self._run(f"create table {self.spell(trial)} ()")
            return self.fetch(render("db/postgres/find", name=self.spell(trial)))[0][:1]

    def check_new_name(self, name: str) -> None:
        [(kept, most)] = self.fetch(
            f"select cast({self.literal(name)} as name), current_setting('max_identifier_length')"
        )
        if kept != name:
            raise InputError(f"PostgreSQL would cut the name {name!r} to its first {most} bytes. Choose a shorter one.")

    def check_can_drop(self, table: TableName) -> None:
        """From the catalog, since even a DROP that is rolled back would shut readers out."""
        [(is_owner, dependents)] = self.fetch(render("db/postgres/can_drop", table=self.spell_table(table)))
        if not is_owner:
            raise InputError(f"The role must be owner of the table {str(table)!r} to replace it.")
        if dependents:
            raise InputError(
                f"Cannot replace {str(table)!r}, as other objects depend on it: {dependents}. {_DROP_DEPENDENTS}"
            )

    @contextmanager
    def _holding(self, table: TableName, check: Check) -> Iterator[bool]:
        with self._transaction():
            self.script.append(("", "begin"))
            if self.fetch("show lock_timeout") == [("0",)]:
                self.execute(f"set local lock_timeout = '{_SECONDS_TO_LOCK}s'")
            if exists := self._checked(table, check):
                self._run(f"lock table only {self.spell_table(table)}")
                self._checked(table, check)  # the name may have passed to another table during the wait
            yield exists
            self.script.append(("", "commit"))

    def _rows_written(self) -> int:
        return self._cursor.rowcount

    def _drop_scratch(self) -> None:
        """One at a time: a transaction has room for only so many locks."""
        for name, kind in reversed(self._scratch.items()):
            self._run(f"drop {kind} if exists pg_temp.{name} cascade")

    def close(self) -> None:
        self._on_close.close()
