"""Makes a result flat: each list as text, and each of its items in a column. docs/formats.md describes the layout."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.db.engine import Column
from sqlmine.db.quoting import quote
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Step
from sqlmine.model.kinds import JOINER, Order, labels_of, members_of
from sqlmine.results.columns import check_names
from sqlmine.results.metadata import Metadata, key_count


@dataclass(frozen=True)
class Flat:
    """`rows` has the `columns`, with lists. `members` has the columns of one item that each list of items gains."""

    runner: Runner
    rows: Relation
    columns: list[Column]
    members: dict[str, list[str]]

    @property
    def names(self) -> list[str]:
        return [*(column.name for column in self.columns), *(name for each in self.members.values() for name in each)]

    def select(self, order: Order = (), limit: int | None = None) -> Step:
        """`order` is that of the rows with their lists."""
        layout = {"columns": self.columns, "members": self.members, "joiner": JOINER}
        return self.runner.step("results/flat/rows", rows=self.rows, order=order, limit=limit, **layout)


def flatten(runner: Runner, rows: Relation, metadata: Metadata) -> Flat:
    """Rows that are flat already stay as they are."""
    columns = runner.columns(rows)
    keys = key_count([column.name for column in columns], metadata)
    lists = [column.name for column in columns[keys:] if column.kind == "list"]
    lists = [name for name in lists if name not in map(labels_of, lists)]
    users = columns[:keys]
    check_names(users, [name for name in (each.name.lower() for each in users) if list_of(name, lists)])
    longest = runner.aggregate(rows, *(f"max(len({quote(name)}))" for name in lists)) if lists else ()
    members = {name: members_of(name, length or 1) for name, length in zip(lists, longest, strict=True)}
    return Flat(runner, rows, columns, members)


def list_of(column: str, lists: Sequence[str]) -> str | None:
    """The list of which a column of this name holds one item."""
    stem, _, place = column.rpartition("_")
    return next((name for name in lists if place.isdecimal() and members_of(name, 1) == [f"{stem}_1"]), None)
