"""Spark: a caller's session, classic or Connect, a Connect address, or an application that sqlmine starts."""

import json
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from typing import Any

import pyarrow
from pyspark.errors import AnalysisException
from pyspark.sql.types import ArrayType, DataType
from sqlglot import exp

from sqlmine.db.engine import Capacity, Check, Column, Engine, Existing, Hints, Kind, Parts, TableName, kind_of
from sqlmine.db.spark.callers import Caller, current_schema, search_path
from sqlmine.db.spark.checkpoints import Checkpoints
from sqlmine.db.spark.errors import explained, unlogged
from sqlmine.db.spark.functions import FUNCTIONS
from sqlmine.db.spark.sessions import open_session
from sqlmine.db.translation import translate
from sqlmine.model.errors import InputError, RunError
from sqlmine.model.formats import is_data_file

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

    name = "spark"
    inlined = ""
    capacity = Capacity(chunk_bits=(512, 512), tests_a_line=10)

    def __init__(self, session: Any, callers: Any) -> None:
        super().__init__()
        self.session, self._caller = session, Caller(callers, session)
        self.on_close = ExitStack()
        for setting in _SWITCHED_OFF:
            self.execute(f"set spark.sql.{setting} = false")
        self._caller.copy_schema()
        self._checkpoints = Checkpoints(session, self._caller.sql)

    def literal(self, text: str) -> str:
        return exp.Literal.string(text).sql(self.name)

    def spell(self, parts: Sequence[str]) -> str:
        return ".".join(exp.to_identifier(part, quoted=True).sql(self.name) for part in parts)

    def translate(self, sql: str) -> str:
        return translate(sql, self.name, FUNCTIONS)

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
        return self._checkpoints.hold(name, self._checkpoints.query(select))

    def _create_view(self, name: str, select: str, comment: str) -> None:
        self.script.append((comment, f"create temporary view {name} as\n{select}"))
        self._checkpoints.view(name, select)

    def drop(self, name: str) -> None:
        self.script.append(("", f"drop table {name}"))
        self._checkpoints.release(name)

    def fetch(self, select: str) -> list[tuple[Any, ...]]:
        return [tuple(row) for row in self._checkpoints.query(select).collect()]

    def download(self, select: str) -> pyarrow.RecordBatchReader:
        return self._checkpoints.query(select).toArrow().to_reader()

    def upload(self, name: str, table: pyarrow.Table) -> None:
        frame = self.session.createDataFrame(table)
        rows, type = json.dumps(table.to_pylist(), default=str), ArrayType(frame.schema).json()
        select = f"select inline(from_json({self.literal(rows)}, {self.literal(type)}))"
        self.script.append(("A file or a data frame.", f"create table {name} using parquet as\n{select}"))
        self._checkpoints.hold(name, frame)

    def read_path(self, path: str) -> str:
        if is_data_file(path) and not path.lower().endswith(".parquet"):
            raise InputError(f"On Spark, a path must be Parquet. Read {path!r} in --query, or make a view of it.")
        name = f"sqlmine_{secrets.token_hex(3)}_files"
        self.execute(f"create temporary view {name} using parquet options (path {self.literal(path)})", "The files.")
        return name

    def columns(self, relation: str) -> list[Column]:
        return [_column(field.name, field.dataType) for field in self._caller.sql(f"select * from {relation}").schema]

    def tables(self) -> list[str]:
        return [name for _, name, _ in self.session.sql("show tables").collect() if not name.startswith("sqlmine_")]

    def names_in(self, schema: Parts) -> list[str]:
        if not self.session.catalog.databaseExists(self.spell(schema)):
            return []
        listed = self.session.sql(f"show tables in {self.spell(schema)}").collect()
        return [name for _, name, is_temporary in listed if not is_temporary]

    def find(self, name: Parts) -> Existing | None:
        """Given a short name, `getTable` prefers the default catalog to the current one, which a query does not."""
        if "/" in "".join(name) or name[1:][-1:] == ("parquet",):  # a path, which need not wake the catalog
            return None
        if (found := self._get(name)) and not self._starts_with_catalog(found.name.schema):  # a temporary view
            return found
        schemas = [self._qualified(name[:-1])] if name[:-1] else search_path(self.session)
        return next(filter(None, (self._get((*schema, name[-1])) for schema in schemas)), None)

    def at(self, table: TableName) -> Existing | None:
        return self._get(table.parts)

    def _starts_with_catalog(self, schema: Parts) -> bool:
        first = "".join(schema[:1])
        return first.lower() == "spark_catalog" or bool(self.session.conf.get(f"spark.sql.catalog.{first}", None))

    def _qualified(self, schema: Parts) -> Parts:
        if self._starts_with_catalog(schema):
            return schema
        current = current_schema(self.session)
        return (current[0], *schema) if schema else current

    def _get(self, name: Parts) -> Existing | None:
        try:
            found = self.session.catalog.getTable(self.spell(name))
        except AnalysisException as error:
            if re.search("NOT_FOUND|NAMESPACE|IDENTIFIER|INVALID_.*NAME", error.getCondition() or ""):
                return None
            raise
        schema = tuple(filter(None, [found.catalog, *(found.namespace or [])]))
        return Existing(TableName(schema, found.name), found.tableType in ("MANAGED", "EXTERNAL"), found.description)

    def reads(self, relation: str, table: TableName) -> bool:
        """The analysed plan names each table in full, but a table's files can also be read by their path."""
        files = set(self._caller.sql(select := f"select * from {relation}").inputFiles())
        self.session.conf.unset("spark.sql.maxPlanStringLength")
        [(plan,)] = self.session.sql(f"explain extended {select}").collect()
        if re.search(rf"SubqueryAlias {re.escape(str(table))}$", plan.replace("`", ""), re.IGNORECASE | re.MULTILINE):
            return True
        return bool(files and files.intersection(self.session.table(self.spell_table(table)).inputFiles()))

    def destination(self, schema: Parts, *, may_be_new: bool = False) -> Parts:
        qualified = self._qualified(schema)
        if schema and not may_be_new:
            self.session.sql(f"describe schema {self.spell(qualified)}")
        return qualified

    def _holding(self, table: TableName, check: Check) -> AbstractContextManager[bool]:
        """Spark has no transactions and no locks, so this can only look at the last moment."""
        return nullcontext(self._checked(table, check))

    def store(self, table: TableName, select: str, comment: str, check: Check) -> int:
        """The table is written under another name, and an earlier one is only renamed until that has its place."""
        new, old = (TableName(table.schema, f"sqlmine_{secrets.token_hex(3)}_{role}") for role in ("new", "old"))
        self._checkpoints.query(select)
        try:
            with self._cancelling():
                name = self.spell_table(new)
                self.execute(f"create table {name} comment {self.literal(comment)} as\n{select}", "Store the result.")
                rows = int(self.session.table(name).count())
            if self._checked(table, check):
                with self._unscripted():
                    self._rename(table, old)
            self._rename(new, table)
        finally:
            with self._unscripted():
                self._settle(table, new, old)
        return rows

    def _rename(self, table: TableName, to: TableName) -> None:
        self.execute(f"alter table {self.spell_table(table)} rename to {self.spell([to.name])}")

    def _settle(self, table: TableName, new: TableName, old: TableName) -> None:
        """However far storing came, leave one whole table under the name, or none if there was none."""
        try:
            if self.at(old) and not self.at(table):
                self._rename(old, table)
            for spare in filter(self.at, (new, old)):
                self.execute(f"drop table {self.spell_table(spare)}")
        except Exception:
            raise RunError(
                f"Spark failed or was lost while it stored {table.name!r}. If an earlier table of that name is gone, "
                f"it is now {old.name}. Drop {new.name} if it exists."
            ) from None
        if self._caller.session and self.at(table):  # that session remembers the earlier table's files
            self._caller.session.catalog.refreshTable(self.spell_table(table))

    def close(self) -> None:
        with self.on_close, suppress(Exception):  # a lost Spark holds nothing
            self._checkpoints.release_all()


def _kind(type: DataType) -> Kind:
    """Spark cannot cast a TIME to a timestamp, which binning needs."""
    return "other" if type.typeName() == "time" else kind_of(type.typeName())


def _column(name: str, type: DataType) -> Column:
    return Column(name, _kind(type), _kind(type.elementType) if isinstance(type, ArrayType) else None)
