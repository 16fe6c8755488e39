"""Opens a result that an earlier run stored in a table or saved to a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.runner import Runner
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import ABSENT_OF, ResultKind, members_of
from sqlmine.results.metadata import check_format, group_columns, kind_of, metadata_in
from sqlmine.results.order import stored_order
from sqlmine.results.result import Result
from sqlmine.results.unflat import with_lists
from sqlmine.sources.side_tables import side_source
from sqlmine.sources.source import Source

#: What applying a rule needs of it, beside its items.
KEPT_MEASURES = ("count", "support", "confidence", "lift")


@dataclass(frozen=True)
class Stored:
    source: Source
    metadata: dict[str, Any]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.source.columns]

    @property
    def kind(self) -> ResultKind:
        return kind_of(self.names, self.metadata)

    @property
    def lists(self) -> list[str]:
        """The columns that hold items, or their labels."""
        return [name for name in self.names if name in self.kind.lists(absent=True, labelled=True)]

    @property
    def by(self) -> list[str]:
        return group_columns(self.names, self.metadata)


def open_stored(runner: Runner, given: Any, kinds: Sequence[ResultKind], encoding: str | None = None) -> Stored:
    """`given` is a table's name, a file, a frame or a Result. It must be of one of the `kinds`."""
    metadata: dict[str, Any] = {}
    if isinstance(given, Result):
        given, metadata = given.arrow(), given.metadata

    def read(local: DuckDB) -> str:
        from sqlmine.results.saved import saved_query

        select, found = saved_query(local, given, encoding)
        metadata.update(found or {})
        return select

    source, existing = side_source(runner, given, read)
    metadata = metadata or metadata_in(existing.comment if existing else None)
    what = repr(given) if isinstance(given, str) else "The table of rules"
    check_format(metadata, what)
    stored = Stored(with_lists(runner, source, what), metadata)
    if stored.kind not in kinds and stored.kind.told_by and {*stored.kind.told_by} <= {*stored.names}:
        raise InputError(f"{what} is no result of sqlmine {kinds[0].name}: it is one of sqlmine {stored.kind.name}.")
    kind = stored.kind if stored.kind in kinds else kinds[0]
    kept = [name for name in KEPT_MEASURES if name in kind.columns]
    needed = dict.fromkeys([*kind.told_by, *kept, *(name for name, _ in stored_order(kind, {}, []))])
    if missing := [name for name in needed if name not in stored.names]:
        raise InputError(f"{what} is no result of sqlmine {kind.name}: it lacks the columns {', '.join(missing)}.")
    for name in ABSENT_OF.keys() & stored.names:
        if stored.source.column(name, "rules").kind != "list":
            raise InputError(f"{what} has a column {name} that holds no lists, and no {members_of(name, 1)[0]}.")
    return stored
