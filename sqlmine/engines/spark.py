"""Spark: a caller's session, classic or Connect, a Connect address, or an application that sqlmine starts."""

import json
import re
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import pyarrow
from pyspark.errors import AnalysisException
from pyspark.sql.types import ArrayType, DataType
from sqlglot import exp

from sqlmine.engines.base import Column, Engine, Existing, Hints, TableName, kind_of
from sqlmine.engines.spark_errors import explained, unlogged
from sqlmine.engines.spark_sessions import open_session
from sqlmine.engines.spark_spellings import SPELLINGS
from sqlmine.engines.spark_steps import Steps
from sqlmine.engines.translation import translate
from sqlmine.errors import InputError, RunError
from sqlmine.input.files import is_data_file

# These would change what the text of a statement means.
_SWITCHED_OFF = ("variable.substitute", "parser.escapedStringLiterals", "ansi.enforceReservedKeywords")


def connect(database: Any) -> Engine:
    with ExitStack() as stack:
        stack.enter_context(unlogged())
        with explained():
            engine = Spark(*open_session(database, stack))
        engine.on_close = stack.pop_all()
    return engine


class Spark(Engine):
    """In the script a step is a Parquet table, since SQL has no word for a checkpoint."""

    name = dialect = "spark"
    sifts = False
    tests_a_line = 10

    def __init__(self, session: Any, callers: Any) -> None:
        super().__init__()
        self.session, self._callers = session, callers
        self.on_close = ExitStack()
        for setting in _SWITCHED_OFF:
            self.execute(f"set spark.sql.{setting} = false")
        self._steps = Steps(session)

    def translate(self, sql: str) -> str:
        return translate(sql, self.dialect, SPELLINGS)

    @contextmanager
    def errors(self) -> Iterator[None]:
        with explained(), self._cancelling():
            yield

    @contextmanager
    def _cancelling(self) -> Iterator[None]:
        """The session is this run's alone, so its jobs are too."""
        try:
            yield
        except BaseException:
            with suppress(Exception):
                self.session.interruptAll()
            raise

    def execute(self, statement: str, comment: str = "") -> None:
        self.script.append((comment, statement))
        self.session.sql(statement)

    def create_table(self, name: str, select: str, comment: str, hints: Hints) -> int:
        self.script.append((comment, f"create table {name} using parquet as\n{select}"))
        return self._steps.hold(name, self._steps.query(select))

    def create_view(self, name: str, select: str, comment: str) -> None:
        self.script.append((comment, f"create temporary view {name} as\n{select}"))
        self._steps.view(name, select)

    def drop(self, name: str) -> None:
        self.script.append(("", f"drop table {name}"))
        self._steps.release(name)

    def fetch(self, select: str) -> list[tuple[Any, ...]]:
        return [tuple(row) for row in self._steps.query(select).collect()]

    def download(self, select: str) -> pyarrow.RecordBatchReader:
        return self._steps.query(select).toArrow().to_reader()

    def upload(self, name: str, table: pyarrow.Table) -> None:
        frame = self.session.createDataFrame(table)
        rows, type = json.dumps(table.to_pylist(), default=str), ArrayType(frame.schema).json()
        select = f"select inline(from_json({_literal(rows)}, {_literal(type)}))"
        self.script.append(("A file or a data frame.", f"create table {name} using parquet as\n{select}"))
        self._steps.hold(name, frame)

    def read_path(self, path: str) -> str:
        if is_data_file(path) and not path.lower().endswith(".parquet"):
            raise InputError(f"On Spark, a path must be Parquet. Read {path!r} in --query, or make a view of it.")
        name = f"sqlmine_{secrets.token_hex(3)}_files"
        self.execute(f"create temporary view {name} using parquet options (path {_literal(path)})", "The files.")
        return name

    def columns(self, relation: str) -> list[Column]:
        return [_column(field.name, field.dataType) for field in self.session.sql(f"select * from {relation}").schema]

    def tables(self) -> list[str]:
        return [name for _, name, _ in self.session.sql("show tables").collect() if not name.startswith("sqlmine_")]

    def find(self, table: TableName) -> Existing | None:
        if "/" in "".join(table) or table[1:][-1:] == ("parquet",):  # a path, which need not wake the catalog
            return None
        try:
            found = self.session.catalog.getTable(self.spell(table))
        except AnalysisException as error:
            if re.search("NOT_FOUND|NAMESPACE|IDENTIFIER|INVALID_.*NAME", error.getCondition() or ""):
                return None
            raise
        return Existing(found.tableType in ("MANAGED", "EXTERNAL"), found.description)

    def check_can_store(self, schema: TableName, *, may_be_new: bool = False) -> None:
        if schema and not may_be_new:
            self.session.sql(f"describe schema {self.spell(schema)}")

    def store(self, table: TableName, select: str, comment: str, *, replace: bool) -> int:
        """Spark has no transactions. The table is written under another name, and an earlier one is only renamed."""
        new, old = ((*table[:-1], f"sqlmine_{secrets.token_hex(3)}_{role}") for role in ("new", "old"))
        self._steps.query(select)
        try:
            with self._cancelling():
                self.execute(
                    f"create table {self.spell(new)} comment {_literal(comment)} as\n{select}", "Store the result."
                )
                rows = int(self.session.table(self.spell(new)).count())
            if replace:
                self._rename(table, old)
            self._rename(new, table)
        finally:
            self._settle(table, new, old)
        return rows

    def _rename(self, table: TableName, to: TableName) -> None:
        self.execute(f"alter table {self.spell(table)} rename to {self.spell(to[-1:])}")

    def _settle(self, table: TableName, new: TableName, old: TableName) -> None:
        """However far storing came, leave one whole table under the name, or none if there was none."""
        try:
            if self.find(old) and not self.find(table):
                self._rename(old, table)
            for spare in filter(self.find, (new, old)):
                self.execute(f"drop table {self.spell(spare)}")
        except Exception:
            raise RunError(
                f"Spark failed or was lost while it stored {table[-1]!r}. If an earlier table of that name is gone, "
                f"it is now {old[-1]}. Drop {new[-1]} if it exists."
            ) from None
        if self._callers and self.find(table):  # that session remembers the earlier table's files
            self._callers.catalog.refreshTable(self.spell(table))

    def close(self) -> None:
        with self.on_close, suppress(Exception):  # a lost Spark holds nothing
            self._steps.release_all()


def _literal(text: str) -> str:
    return exp.Literal.string(text).sql("spark")


def _column(name: str, type: DataType) -> Column:
    element = kind_of(type.elementType.typeName()) if isinstance(type, ArrayType) else None
    return Column(name, kind_of(type.typeName()), element)
