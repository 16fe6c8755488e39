"""What the miner asks of a database. Every method takes SQL in the engine's own dialect, except `translate`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from sqlmine.db import quoting

if TYPE_CHECKING:
    import pyarrow

Kind = Literal[
    "text", "integer", "decimal", "real", "double", "boolean", "date", "timestamp", "time", "money", "list", "other"
]
NUMBERS = ("integer", "decimal", "real", "double")
#: The parts of a dotted name, each exact, as if it were quoted.
Parts = tuple[str, ...]

#: By the names that DuckDB and Spark give their types.
_KINDS: dict[str, Kind] = {
    "(var)?char|string|enum": "text",
    "u?(tiny|small|big|huge)int|u?integer|byte|short|long": "integer",
    "decimal": "decimal",
    "float": "real",
    "double": "double",
    "boolean": "boolean",
    "date": "date",
    "timestamp.*": "timestamp",
    "time": "time",
    "list|array": "list",
}


def kind_of(type_name: str) -> Kind:
    return next((kind for pattern, kind in _KINDS.items() if re.fullmatch(pattern, type_name)), "other")


@dataclass(frozen=True)
class Column:
    """`kind` is "text" for enums too. A list's `element` is the kind of what it holds."""

    name: str
    kind: Kind
    element: Kind | None = None


@dataclass(frozen=True)
class TableName:
    """A name that no search path can change. `schema` starts with the catalog, where an engine has several."""

    schema: Parts
    name: str

    @property
    def parts(self) -> Parts:
        return (*self.schema, self.name)

    def __str__(self) -> str:
        return ".".join(self.parts)


@dataclass(frozen=True)
class Existing:
    """A table or view that is in the database."""

    name: TableName
    is_table: bool
    comment: str | None


#: Raises unless this table may be destroyed.
Check = Callable[[Existing], None]


@dataclass(frozen=True)
class Hints:
    """What a step knows of its own work. An engine may use or ignore any of it.

    `dense_keys`: it groups by one integer below this number. `any_order`: nothing depends on the order of its rows.
    """

    dense_keys: int = 0
    any_order: bool = False


@dataclass(frozen=True)
class Capacity:
    """What an engine can do cheaply. Only the ways to gather and to count depend on it, never a result."""

    #: Bytes that a step may count on. Work that needs more is cut into batches.
    memory: int = 2**62
    #: How many threads one statement may use.
    threads: int = 1
    #: Whether it groups and joins in memory, and small integers in an array.
    has_arrays: bool = False
    #: The fewest and the most bits in one chunk of a bitmap.
    chunk_bits: tuple[int, int] = (64, 8192)
    #: How many tests of a basket against a candidate cost as much as one line's share of building bitmaps.
    tests_a_line: int = 0


class Engine(ABC):
    name: ClassVar[str]  # also sqlglot's name for its dialect, and the ending of the templates that are its own
    inlined: ClassVar[str] = "not materialized "  # what makes it compute a WITH query anew at each use

    capacity = Capacity()
    #: Whether nothing can change a table while the run lasts, so that it may be read twice.
    frozen: bool = False

    def __init__(self) -> None:
        #: The statements that changed something, in order, each with a comment. Replayed, they build the result.
        self.script: list[tuple[str, str]] = []
        #: Whether the script will be written, and so must check each input.
        self.is_scripted = False
        #: Is told the name of each new view. Only inputs are views.
        self.on_view: Callable[[str], None] = lambda _: None

    @abstractmethod
    def translate(self, sql: str) -> str:
        """A rendered template, which is in DuckDB's dialect, in this engine's."""

    @abstractmethod
    def errors(self) -> AbstractContextManager[None]:
        """Surrounds the whole run, and turns what the driver raises into a SqlmineError."""

    @abstractmethod
    def create_table(self, name: str, select: str, comment: str, hints: Hints) -> int:
        """Compute a scratch table now, and give its row count. `name` needs no quotes."""

    @abstractmethod
    def _create_view(self, name: str, select: str, comment: str) -> None:
        """Name a query, to be computed at each use."""

    @abstractmethod
    def drop(self, name: str) -> None:
        """Free a scratch table. Steps that read it are never used again."""

    @abstractmethod
    def fetch(self, select: str) -> list[tuple[Any, ...]]:
        """A few rows, as Python values."""

    @abstractmethod
    def download(self, select: str) -> "pyarrow.RecordBatchReader":
        """A whole result, in order."""

    @abstractmethod
    def upload(self, name: str, table: "pyarrow.Table") -> None:
        """Make a scratch table of a side table, such as a taxonomy, that is not in the database."""

    @abstractmethod
    def columns(self, relation: str) -> list[Column]:
        """The columns of a table or view. A query that cannot be planned is an InputError."""

    @abstractmethod
    def tables(self) -> list[str]:
        """Names to offer for one that was not found."""

    @abstractmethod
    def names_in(self, schema: Parts) -> list[str]:
        """The tables of a fully qualified schema, which need not exist."""

    @abstractmethod
    def find(self, name: Parts) -> Existing | None:
        """What a query would read under this name."""

    @abstractmethod
    def reads(self, relation: str, table: TableName) -> bool:
        """Whether a query on a table or view would read `table`, however indirectly."""

    @abstractmethod
    def destination(self, schema: Parts, *, may_be_new: bool = False) -> Parts:
        """The full name of the schema that a new table would go to. An empty `schema` is the default one.

        It fails now as `store` would later, where that can be foreseen.
        """

    @abstractmethod
    def _holding(self, table: TableName, check: Check) -> AbstractContextManager[bool]:
        """A transaction in which no one else can swap the table. It gives whether one exists, and has checked it."""

    @abstractmethod
    def execute(self, statement: str, comment: str = "") -> None:
        """Run a statement, and note it in the script."""

    @abstractmethod
    def close(self) -> None:
        """Remove every scratch object, and give back or close the connection. Also after an error or Ctrl-C."""

    def create_view(self, name: str, select: str, comment: str) -> None:
        self._create_view(name, select, comment)
        self.on_view(name)

    def create_schema(self, schema: Parts) -> None:
        self.execute(f"create schema if not exists {self.spell(schema)}")

    def at(self, table: TableName) -> Existing | None:
        return self.find(table.parts)

    def _checked(self, table: TableName, check: Check) -> bool:
        """Whether the table exists."""
        if found := self.at(table):
            check(found)
        return bool(found)

    @contextmanager
    def _unscripted(self) -> Iterator[None]:
        """For what destroys a table. At a replay, that name could be another's, so the script never does it."""
        length = len(self.script)
        try:
            yield
        finally:
            del self.script[length:]

    def drop_table(self, table: TableName, check: Check) -> None:
        with self._unscripted(), self._holding(table, check) as exists:
            if exists:
                self.execute(f"drop table {self.spell_table(table)}")

    def store(self, table: TableName, select: str, comment: str, check: Check) -> int:
        """Create a lasting table with a comment, all or nothing, and give its row count.

        It replaces a table that passes `check` at that moment.
        """
        name = self.spell_table(table)
        with self._holding(table, check) as exists:
            if exists:
                with self._unscripted():
                    self.execute(f"drop table {name}")
            self.execute(f"create table {name} as\n{select}", "Store the result.")
            rows = self._rows_written()
            self.execute(f"comment on table {name} is {self.literal(comment)}")
        return rows

    def _rows_written(self) -> int:
        """By the statement that was last executed."""
        raise NotImplementedError

    def check_new_name(self, name: str) -> None:
        """Fail if a table or schema would not get exactly this name."""
        return

    def check_can_drop(self, table: TableName) -> None:
        """Fail now if replacing this table would, where a table can have owners and dependents."""
        return

    def readable_columns(self, table: str) -> tuple[str, list[str]]:
        """What to select from a table, and the columns that this leaves out since the role may not read them."""
        return "*", []

    def files_in_views(self) -> list[str]:
        """Whatever in the database's views could name a file on this machine."""
        return []

    def read_path(self, path: str) -> str | None:
        """What to put after FROM to read files where the engine runs, if it can."""
        return None

    def literal(self, text: str) -> str:
        """As standard SQL writes it. An engine that differs overrides this and `spell`."""
        return quoting.literal(text)

    def spell(self, parts: Sequence[str]) -> str:
        return ".".join(map(quoting.quote, parts))

    def spell_table(self, table: TableName) -> str:
        return self.spell(table.parts)
