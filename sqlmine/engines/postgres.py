"""PostgreSQL: a session that sqlmine opens, or a caller's psycopg connection. Each step is a transaction of its own."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NamedTuple

import psycopg
import pyarrow
from psycopg import errors
from psycopg.rows import tuple_row
from sqlglot import exp

from sqlmine.engines import postgres_arrow, postgres_connections
from sqlmine.engines.base import Column, Engine, Existing, Hints, Kind, TableName
from sqlmine.engines.postgres_spellings import SPELLINGS, UNICODE_SPELLINGS
from sqlmine.engines.translation import translate
from sqlmine.errors import InputError, Interrupted, RunError
from sqlmine.templates import render

_ROWS_A_BATCH = 10_000
_WORK_MEMORY_KB = 256 * 1024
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
    "bool": "boolean",
    "date": "date",
    "timestamp(tz)?": "timestamp",
    "time": "time",
}
_WRONG_INPUT = (psycopg.ProgrammingError, psycopg.DataError, psycopg.NotSupportedError, errors.ReadOnlySqlTransaction)
_ADVICE: dict[type[psycopg.Error], str] = {
    errors.InsufficientPrivilege: "The role needs SELECT on what it reads, USAGE on its schema and TEMP on the "
    "database; for --into CREATE on the schema; to replace a table, its ownership; and for a new --keep-steps schema, "
    "CREATE on the database.",
    errors.ReadOnlySqlTransaction: "sqlmine needs temporary tables, which a standby or read-only session cannot have.",
    errors.DependentObjectsStillExist: "Drop what depends on it, or choose another name.",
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
        connection = postgres_connections.dial(database) if isinstance(database, str) else database
        if connection is not database:
            stack.callback(connection.close)
        postgres_connections.check(connection)
        engine = Postgres(connection, stack.pop_all())
        stack.callback(engine.close)
        with engine.errors():
            engine.prepare()
        stack.pop_all()
    return engine


def _literal(text: str) -> str:
    return exp.Literal.string(text).sql("postgres")


def _kind(type: str) -> Kind:
    return next((kind for pattern, kind in _KINDS.items() if re.fullmatch(pattern, type)), "other")


class Postgres(Engine):
    name = dialect = "postgres"
    sifts = False
    memory = 2**31  # sorts and groups spill to disk, so this only bounds a batch's scratch space

    def __init__(self, connection: psycopg.Connection[Any], on_close: ExitStack) -> None:
        super().__init__()
        self.connection = connection
        self._cursor = psycopg.Cursor(connection, row_factory=tuple_row)
        psycopg.postgres.register_default_adapters(self._cursor)  # a caller's may read numeric as float
        self._scratch: dict[str, str] = {}
        self._on_close = on_close
        self._spellings = SPELLINGS

    def prepare(self) -> None:
        """Change the session for this run, and note how to put each change back."""
        self._on_close.callback(self._undo, self.connection.set_autocommit, self.connection.autocommit)
        self.connection.set_autocommit(True)
        [(work_memory, unicode)] = self.fetch(render("engines/postgres/session"))
        self._spellings = UNICODE_SPELLINGS if unicode else SPELLINGS
        for name, value in (_SETTINGS | {"work_mem": f"{max(work_memory, _WORK_MEMORY_KB)}kB"}).items():
            self._set(name, value)
            self.script.append(("", f"set {name} = {_literal(value)}"))
        with suppress(errors.InvalidParameterValue):  # a server on Windows cannot watch for a killed client
            self._set("client_connection_check_interval", "1s")
        self._on_close.callback(self._undo, self._drop_scratch)

    def _set(self, name: str, value: str) -> None:
        [(before,)] = self.fetch(f"show {name}")
        self._on_close.callback(self._undo, self._run, f"set {name} = {_literal(before)}")
        self._run(f"set {name} = {_literal(value)}")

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
            self._run("begin")
            yield
            self._run(end)
        except BaseException:
            self._undo(self._run, "rollback")
            raise

    def translate(self, sql: str) -> str:
        return translate(sql, self.dialect, self._spellings)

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

    def create_view(self, name: str, select: str, comment: str) -> None:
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
            sent = field.type if type == pyarrow.month_day_nano_interval() else postgres_arrow.postgres_type(type)
            casts.append(f"cast({self.spell([field.name])} as {sent}{'[]' * field.is_list})")
        with self._transaction():
            self._run(f"declare sqlmine_rows no scroll cursor for select {', '.join(casts)} from {rows}")
            batches = iter(lambda: self.fetch(f"fetch {_ROWS_A_BATCH} from sqlmine_rows"), [])
            return postgres_arrow.spooled(pyarrow.schema(fields), batches)

    def _arrow_type(self, field: _Field, rows: str) -> pyarrow.DataType:
        if field.type != "numeric":
            return postgres_arrow.arrow_type(field.type, getattr(self.connection.info.timezone, "key", "UTC"))
        digits = render("engines/postgres/digits", rows=rows, column=self.spell([field.name]), is_list=field.is_list)
        return postgres_arrow.decimal_type(*self.fetch(digits)[0])

    def upload(self, name: str, table: pyarrow.Table) -> None:
        """As INSERTs, so that the script holds the rows too."""
        self._scratch[name] = "table"
        columns = (f"{self.spell([each.name])} {postgres_arrow.postgres_type(each.type)}" for each in table.schema)
        self.execute(f"create temp table {name} ({', '.join(columns)})", "A file or a data frame.")
        for batch in table.to_batches(_ROWS_A_BATCH):
            rows = _literal(postgres_arrow.as_json(batch))
            self.execute(f"insert into {name} select * from json_populate_recordset(null::{name}, {rows})")
        self.execute(f"analyze {name}")

    def _fields(self, relation: str) -> list[_Field]:
        description = self._run(f"select * from {relation} limit 0").description or []
        types = self.fetch(render("engines/postgres/types", oids=[column.type_code for column in description]))
        return [_Field(column.name, *type) for column, type in zip(description, types, strict=True)]

    def columns(self, relation: str) -> list[Column]:
        return [
            Column(name, "list", _kind(type)) if is_list else Column(name, _kind(type))
            for name, type, is_list in self._fields(relation)
        ]

    def tables(self) -> list[str]:
        return [name for (name,) in self.fetch(render("engines/postgres/tables"))]

    def find(self, table: TableName) -> Existing | None:
        if not all(table) or table[:-2] not in ((), (self.connection.info.dbname,)):
            return None
        found = self.fetch(render("engines/postgres/find", name=self.spell(table)))
        return Existing(*found[0]) if found else None

    def _lacks_schema(self, schema: TableName) -> bool:
        return self.fetch(f"select to_regnamespace({_literal(self.spell(schema))})") == [(None,)]

    def create_schema(self, schema: TableName) -> None:
        """Even IF NOT EXISTS needs the right to create one."""
        if self._lacks_schema(schema):
            super().create_schema(schema)

    def check_can_store(self, schema: TableName, *, may_be_new: bool = False) -> None:
        """By a trial that is rolled back, so that the server judges, and in its own words."""
        trial = f"sqlmine_trial_{self.connection.info.backend_pid}"
        with self._transaction(end="rollback"):
            if may_be_new and self._lacks_schema(schema):
                self._run(f"create schema {self.spell(schema)}")
            self._run(f"create table {self.spell((*schema, trial))} ()")

    def check_can_drop(self, table: TableName) -> None:
        with self._transaction(end="rollback"):
            self._run(f"drop table {self.spell(table)}")

    def store(self, table: TableName, select: str, comment: str, *, replace: bool) -> int:
        with self._transaction():
            self.script.append(("Store the result.", "begin"))
            if replace:
                self.execute(f"drop table {self.spell(table)}")
            self.execute(f"create table {self.spell(table)} as\n{select}")
            rows = self._cursor.rowcount
            self.execute(f"comment on table {self.spell(table)} is {_literal(comment)}")
            self.script.append(("", "commit"))
        return rows

    def _drop_scratch(self) -> None:
        """One at a time: a transaction has room for only so many locks."""
        for name, kind in reversed(self._scratch.items()):
            self._run(f"drop {kind} if exists pg_temp.{name} cascade")

    def close(self) -> None:
        self._on_close.close()
