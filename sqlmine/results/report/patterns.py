"""Turns fetched rows into rules and itemsets whose items have the names that a reader sees."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlmine.results.names import display_names
from sqlmine.results.report.excerpt import Excerpt, Row


class Item(NamedTuple):
    name: str
    absent: bool

    def __str__(self) -> str:
        return f"no {self.name}" if self.absent else self.name


@dataclass(frozen=True)
class Pattern:
    """A rule, with two sides, or an itemset, with one."""

    group: str
    sides: list[list[Item]]
    row: Row

    @property
    def items(self) -> frozenset[Item]:
        return frozenset(item for side in self.sides for item in side)


def read_patterns(excerpt: Excerpt) -> list[Pattern]:
    names, lists = display_names(excerpt.rows), excerpt.kind.sides.items()

    def items(keys: list[str] | None, absent: bool) -> list[Item]:
        return [Item(names[str(key)], absent) for key in keys or []]

    def sides(row: Row) -> list[list[Item]]:
        return [items(row[present], False) + items(row.get(absent), True) for present, absent in lists]

    return [Pattern(excerpt.group_of(row), sides(row), row) for row in excerpt.rows]
