"""Rows that the engine can read, and their columns by the names that the user gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlmine.db import checks
from sqlmine.db.engine import Column
from sqlmine.db.quoting import as_text, quote
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.model.errors import InputError, nearest
from sqlmine.model.words import flag
from sqlmine.sources.files.reading import folded


@dataclass(frozen=True)
class Source:
    relation: Relation
    columns: list[Column]
    stable: bool = False  # whether a second reading gives the same rows
    computed: Mapping[str, Column] = field(default_factory=dict)  # the further column of each option such as --value
    computed_from: frozenset[str] = frozenset()  # the folded names of the columns in --weight and the conditions
    is_file: bool = False
    denied: Sequence[str] = ()  # the columns that the role may not read
    written_names: Mapping[str, str] = field(default_factory=dict)

    @property
    def value(self) -> Column | None:
        return self.computed.get("value")

    @property
    def weight(self) -> Column | None:
        return self.computed.get("weight")

    def written(self, column: Column) -> str:
        """DuckDB numbers a column whose name differs from another's only in case. This is its name as written."""
        return self.written_names.get(column.name, column.name)

    def column(self, name: str, option: str) -> Column:
        exact = [column for column in self.columns if name in (column.name, self.written(column))]
        found = exact or [column for column in self.columns if folded(column.name) == folded(name)]
        if len(found) > 1:
            raise InputError(f"{flag(option)} {name!r} could be {' or '.join(repr(each.name) for each in found)}.")
        if not found and folded(name) in map(folded, self.denied):
            raise InputError(f"{flag(option)}: permission denied. The role needs SELECT on the column {name!r}.")
        if not found:
            known = [column.name for column in self.columns]
            advice = " To compute a column, use --query." * ("(" in name)
            advice += " If it is in another table, name that with --labels." * (option in ("label", "across", "within"))
            raise InputError(f"{flag(option)}: there is no column {name!r}. {nearest(name, known)}{advice}")
        return found[0]

    def pick(self, names: Sequence[str], option: str) -> list[Column]:
        return list(dict.fromkeys(self.column(name, option) for name in names))

    def checked(self, runner: Runner, what: str, used: Sequence[str] | None, **how: Any) -> "Source":
        """The rows that the script checks. Only the columns `used`, whole or by a field, remain. None is all."""
        wanted = [f"{folded(name)}." for name in used or ()]
        kept = [
            each for each in self.columns if any(name.startswith(f"{folded(self.written(each))}.") for name in wanted)
        ]
        names = [each.name for each in [*(kept or self.columns), *self.computed.values()]]
        return replace(self, relation=checks.checked_rows(runner, self.relation, names, what, **how), stable=True)


def as_is(column: Column) -> str:
    """A column's values, with text compared and ordered by its bytes."""
    return as_text(quote(column.name)) if column.kind == "text" else quote(column.name)
