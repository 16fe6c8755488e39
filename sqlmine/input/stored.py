"""Opens a result that an earlier run stored in a table or saved to a file."""

import json
from dataclasses import dataclass
from typing import Any

from sqlmine.columns import ABSENT_OF
from sqlmine.engines.duckdb import DuckDB
from sqlmine.errors import InputError
from sqlmine.input.saved import NEWEST_FORMAT, saved_query
from sqlmine.input.side_tables import side_source
from sqlmine.input.sources import Source
from sqlmine.mining.measures import RULE_LISTS
from sqlmine.result import Result
from sqlmine.runner import Runner

RULE_SHAPE = "antecedent consequent count support confidence lift"


@dataclass(frozen=True)
class Stored:
    """`metadata` is empty where it was lost, as in a CSV file or a copy of the table."""

    source: Source
    metadata: dict[str, Any]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.source.columns]

    @property
    def lists(self) -> list[str]:
        """The columns that hold the items of rules, or their labels."""
        return [name for name in self.names if name.removesuffix("_labels") in RULE_LISTS]

    @property
    def by(self) -> list[str]:
        """The group columns, which come first."""
        if self.metadata:
            return self.names[: len(self.metadata["options"].get("by", []))]
        return self.names[: self.names.index("antecedent" if "antecedent" in self.names else "items")]


def metadata_in(comment: str | None) -> dict[str, Any]:
    """What sqlmine wrote in a table's comment; nothing if the comment is someone else's."""
    try:
        found = json.loads(comment or "")
    except ValueError:
        return {}
    return found if isinstance(found, dict) and found.keys() >= {"format", "version", "kind", "options"} else {}


def open_stored(runner: Runner, given: Any, required: list[str], encoding: str | None = None) -> Stored:
    """`given` is a table's name, a file, a frame or a Result. It must have one of the `required` sets of columns."""
    metadata: dict[str, Any] = {}
    if isinstance(given, Result):
        given, metadata = given.arrow(), given.metadata

    def read(local: DuckDB) -> str:
        select, found = saved_query(local, given, encoding)
        metadata.update(found or {})
        return select

    source, existing = side_source(runner, given, read)
    stored = Stored(source, metadata or metadata_in(existing.comment if existing else None))
    what = repr(given) if isinstance(given, str) else "The table of rules"
    if stored.metadata.get("format", 1) > NEWEST_FORMAT:
        raise InputError(f"{what} was stored by a newer sqlmine. Upgrade sqlmine to read it.")
    missing = [[name for name in columns.split() if name not in stored.names] for columns in required]
    if all(missing):
        raise InputError(f"{what} is no result of sqlmine rules: it lacks the columns {', '.join(missing[0])}.")
    for name in ABSENT_OF.keys() & stored.names:
        if source.column(name, "rules").kind != "list":
            raise InputError(f"{what} has a column {name} that holds no lists.")
    return stored
