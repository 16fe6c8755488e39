"""DuckDB: a file that sqlmine attaches to an instance of its own, or a caller's connection."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from sqlmine.db.duckdb.catalog import Catalog
from sqlmine.db.duckdb.interrupts import on_interrupt
from sqlmine.db.duckdb.spill import SpillFolder
from sqlmine.db.engine import Capacity, Check, Column, Engine, Existing, Hints, Parts, TableName, kind_of
from sqlmine.db.quoting import literal, quote
from sqlmine.db.templates import render
from sqlmine.model import values
from sqlmine.model.errors import InputError, Interrupted, RunError
from sqlmine.model.formats import EXTENSIONS

if TYPE_CHECKING:
    import pyarrow

_IN_TRANSACTION = (
    "The DuckDB connection is inside a transaction. Commit or roll back first. "
    'In a dbt model, give each pre-hook as {"sql": …, "transaction": False}.'
)
_WRONG_INPUT = (duckdb.ProgrammingError, duckdb.DataError, duckdb.NotSupportedError, duckdb.PermissionException)


class DuckDB(Engine):
    name = "duckdb"

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        super().__init__()
        self.connection = connection
        self._catalog = Catalog(self)
        self._file_catalog: str | None = None
        self._scratch: dict[str, str] = {}
        self._on_close = ExitStack()

    @cached_property
    def scratch_folder(self) -> Path:
        """For files that are unpacked or decoded. It lasts until the engine is closed."""
        folder = SpillFolder()
        self._on_close.callback(folder.remove)
        return folder.path

    @classmethod
    def borrow(cls, connection: duckdb.DuckDBPyConnection) -> "DuckDB":
        engine = cls(connection)
        with engine.errors():
            # Any error would abort the caller's transaction, and their COMMIT would then lose their work.
            if engine.fetch("select txid_current()") == engine.fetch("select txid_current()"):
                raise InputError(_IN_TRANSACTION)
            engine._on_close.enter_context(engine._setting("integer_division", False))
            engine._on_close.enter_context(engine._setting("enable_progress_bar", False))
            engine._on_close.callback(engine._drop_scratch)
            engine._read_resources()
        return engine

    @classmethod
    def open(
        cls, path: str | None = None, *, write: bool = False, memory: int | None = None, threads: int | None = None
    ) -> "DuckDB":
        """A private instance, so that its settings are this run's alone, with the file at `path` as its default."""
        with ExitStack() as stack:
            spill = SpillFolder()
            stack.callback(spill.remove)
            settings = {"memory_limit": memory and f"{memory}B", "threads": threads, "temp_directory": str(spill.path)}
            engine = cls(duckdb.connect(config={name: value for name, value in settings.items() if value}))
            stack.callback(engine.connection.close)
            with engine.errors():
                engine.connection.execute("set enable_progress_bar = false; set python_enable_replacements = false")
                engine._read_resources()
                if path:
                    engine._attach(Path(path), write)
            engine.frozen = True
            engine._on_close = stack.pop_all()
        return engine

    def _attach(self, path: Path, write: bool) -> None:
        if not path.is_file():
            raise InputError(f"There is no file {str(path)!r}.")
        name = next((part for part in path.name.split(".") if part), "database")  # as DuckDB itself names it
        self._file_catalog = f"{name}_db" if name.lower() in ("main", "memory", "system", "temp") else name
        name = quote(self._file_catalog)
        try:
            mode = "read_write" if write else "read_only"
            self.connection.execute(
                f"attach {literal(str(path.resolve()))} as {name} (type duckdb, {mode}); use {name}; detach memory"
            )
        except duckdb.Error as error:
            for symptom, cause in {
                "Unique file handle": "is already open in this process. Pass that connection in place of the path.",
                "Could not set lock|used by another": f"is locked by another program. Close it there. ({error})",
                "not a valid DuckDB": "is neither a DuckDB database nor in a format that sqlmine reads, which it "
                f"knows by a name's ending: {EXTENSIONS}, or a folder of such files. "
                "For a text file with a basket on each line, add --basket-per-line.",
                "": f"cannot be opened: {error}",
            }.items():
                if re.search(symptom, str(error)):
                    raise InputError(f"{str(path)!r} {cause}") from None

    def _read_resources(self) -> None:
        [(memory, threads)] = self.fetch("select current_setting('memory_limit'), current_setting('threads')")
        self.capacity = Capacity(threads=threads, has_arrays=True)
        with suppress(ValueError):  # no limit
            self.capacity = replace(self.capacity, memory=values.size(memory))

    @contextmanager
    def _setting(self, name: str, value: object, run: Callable[[str], object] | None = None) -> Iterator[None]:
        """`run` takes the place of `execute`, for a setting that does not belong in the script."""
        current, run = f"select current_setting('{name}')", run or self.execute
        [(before,)] = self.fetch(current)
        if before == value:
            yield
            return
        try:
            run(f"set session {name} = {literal(value)}")
            yield
        finally:
            run(f"reset session {name}")  # a session's value would hide the caller's later global ones
            if self.fetch(current) != [(before,)]:
                run(f"set session {name} = {literal(before)}")

    def translate(self, sql: str) -> str:
        return sql

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            with on_interrupt(self.connection.interrupt):
                yield
        except (RuntimeError, duckdb.Error, KeyboardInterrupt) as error:
            cause = re.split(r"\n+(LINE \d|Possible solutions)", str(error))[0].strip()
            if isinstance(error, KeyboardInterrupt | duckdb.InterruptException) or cause == "Query interrupted":
                self.connection.interrupt()  # the signal ends the wait, and this ends the work
                raise Interrupted("Interrupted.") from None
            if isinstance(error, duckdb.OutOfMemoryException):
                fewer_threads = ", or lower --threads" * (self.capacity.threads > 1)
                raise RunError(f"{cause}\nRaise --memory-limit or the support{fewer_threads}.") from None
            if isinstance(error, duckdb.Error):
                raise (InputError if isinstance(error, _WRONG_INPUT) else RunError)(cause) from error
            raise

    def execute(self, statement: str, comment: str = "") -> None:
        self.script.append((comment, statement))
        self.connection.execute(statement)

    def create_table(self, name: str, select: str, comment: str, hints: Hints) -> int:
        self._scratch[name] = "table"
        with ExitStack() as stack:
            if hints.dense_keys:  # group in an array, not a hash table; the bounds may include negative keys
                stack.enter_context(self._setting("perfect_ht_threshold", hints.dense_keys.bit_length() + 1))
            if hints.any_order:  # else the branches of a union take turns
                stack.enter_context(self._setting("preserve_insertion_order", False))
            self.execute(f"create temp table {name} as\n{select}", comment)
            return self._rows_written()

    def store(self, table: TableName, select: str, comment: str, check: Check) -> int:
        with self._setting("preserve_insertion_order", False, self.connection.execute):  # so every thread can write
            return super().store(table, select, comment, check)

    def _create_view(self, name: str, select: str, comment: str) -> None:
        self._scratch[name] = "view"
        self.execute(f"create temp view {name} as\n{select}", comment)

    def drop(self, name: str) -> None:
        self.execute(f"drop {self._scratch[name]} {name}")
        del self._scratch[name]

    def fetch(self, select: str) -> list[tuple[Any, ...]]:
        return self.connection.execute(select).fetchall()

    def download(self, select: str) -> "pyarrow.RecordBatchReader":
        return arrow_stream(self.connection.sql(select))

    def upload(self, name: str, table: Any) -> None:
        """`table` is anything that DuckDB can scan in place, such as a pandas, Polars or Arrow table."""
        self._scratch[name] = "view"
        self.script.append((f"{name} is a data frame. Register it under this name before running the script.", ""))
        self.connection.register(name, table)

    def columns(self, relation: str) -> list[Column]:
        description = self.connection.execute(f"select * from {relation} limit 0").description
        return [_column(name, type) for name, type, *_ in description]

    def tables(self) -> list[str]:
        return [name for (name,) in self.fetch(render("db/duckdb/tables"))]

    def files_in_views(self) -> list[str]:
        views = self.fetch("select sql from duckdb_views() where not internal")
        return [match[2] for (sql,) in views for match in re.finditer(r"""(['"])(.+?)\1""", sql)]

    def names_in(self, schema: Parts) -> list[str]:
        return [each.name.name for each in self._catalog.entries() if each.name.schema == schema]

    def find(self, name: Parts) -> Existing | None:
        return self._catalog.find(name)

    def at(self, table: TableName) -> Existing | None:
        return next((each for each in self._catalog.entries(table.name) if each.name.schema == table.schema), None)

    def reads(self, relation: str, table: TableName) -> bool:
        with self._setting("explain_output", "all", self.connection.execute):
            return self._catalog.reads(relation, table)

    def destination(self, schema: Parts, *, may_be_new: bool = False) -> Parts:
        try:
            return self._catalog.trial(schema, is_new=False)
        except duckdb.CatalogException:
            if not may_be_new:
                raise
        return self._catalog.trial(schema, is_new=True)

    def spell_table(self, table: TableName) -> str:
        """A lone file's catalog, which is named after it, is left out, so that the script runs on a copy too."""
        catalog, *schema = table.schema
        is_ambiguous = len(schema) > 1 or schema[0].lower() in (catalog.lower(), "system", "temp")
        return self.spell(table.parts if is_ambiguous or catalog != self._file_catalog else table.parts[1:])

    @contextmanager
    def _holding(self, table: TableName, check: Check) -> Iterator[bool]:
        """If another transaction changes the table after this one has looked, DuckDB fails the later of the two."""
        self.execute("begin")
        try:
            yield self._checked(table, check)
            self.execute("commit")
        except BaseException:
            with suppress(duckdb.Error):  # a failed commit has ended the transaction
                self.connection.execute("rollback")
            raise

    def _rows_written(self) -> int:
        return int(self.connection.fetchall()[0][0])

    def _drop_scratch(self) -> None:
        with suppress(duckdb.TransactionException):  # there is usually none
            self.connection.execute("rollback")
        for name, kind in reversed(self._scratch.items()):
            self.connection.execute(f"drop {kind} if exists temp.{name}")

    def close(self) -> None:
        self._on_close.close()


def arrow_stream(rows: Any) -> "pyarrow.RecordBatchReader":
    import pyarrow  # slow to import, and the command line seldom needs it

    return pyarrow.RecordBatchReader.from_stream(rows)


def relation_stream(relation: duckdb.DuckDBPyRelation) -> "pyarrow.RecordBatchReader":
    """A caller's relation runs on their connection, so it is refused inside a transaction too."""
    first, second = (relation.limit(0).aggregate("count(*), txid_current()").fetchall() for _ in range(2))
    if first == second:
        raise InputError(_IN_TRANSACTION)
    return arrow_stream(relation)


def _column(name: str, type: Any) -> Column:
    kind = kind_of(type.id)
    return Column(name, kind, kind_of(type.children[0][1].id) if kind == "list" else None)
