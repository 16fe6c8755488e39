"""Turns fetched rows into rules and itemsets whose items have the names that a reader sees."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from sqlmine.model.kinds import JOINER
from sqlmine.results.names import by_step, display_names
from sqlmine.results.report.excerpt import Excerpt, Row

_METHODS = {"rules": "Rules alone", "rules_filled": "Rules, filled up with popular items", "popular": "Popular items"}


class Item(NamedTuple):
    """`code` is the item as the result holds it."""

    name: str
    absent: bool
    code: str

    def __str__(self) -> str:
        return f"no {self.name}" if self.absent else self.name


@dataclass(frozen=True)
class Pattern:
    """A rule has two sides, a sequence one for each step, and any other row one. Its `id` is its position."""

    id: int
    group: str
    sides: list[list[Item]]
    row: Row

    @cached_property
    def items(self) -> frozenset[Item]:
        return frozenset(item for side in self.sides for item in side)

    @property
    def count_before(self) -> int:
        """That of a sequence without its last step."""
        return int(round(self.row["count"] / self.row["confidence"]))

    @property
    def side_names(self) -> list[str]:
        return [JOINER.join(map(str, side)) for side in self.sides]


def read_patterns(excerpt: Excerpt, rows: list[Row]) -> list[Pattern]:
    ranges = {each["name"]: _range_in_words(each) for each in excerpt.metadata.get("ranges") or []}
    names, lists = display_names(chain(excerpt.rows, *excerpt.card_rows.values())), excerpt.kind.sides.items()

    def items(keys: list[str] | None, absent: bool) -> list[Item]:
        return [Item(ranges.get(names[key], names[key]), absent, key) for key in map(str, keys or [])]

    def sides(row: Row) -> list[list[Item]]:
        if not lists:  # a backtest's method stands where an item would
            return [[Item(_METHODS.get(row["method"], str(row["method"])), False, row["method"] or "")]]
        if excerpt.in_steps:
            return by_step(items(row["items"], False), row["steps"])
        return [items(row[present], False) + items(row.get(absent), True) for present, absent in lists]

    return [Pattern(position, excerpt.group_of(row), sides(row), row) for position, row in enumerate(rows)]


def number_items(patterns: list[Pattern]) -> dict[Item, int]:
    """The number by which the page knows each item."""
    return {item: number for number, item in enumerate(sorted({item for each in patterns for item in each.items}))}


def _range_in_words(stored: dict[str, Any]) -> str:
    column, low, high, closed = stored["column"], stored["low"], stored["high"], stored.get("closed")
    first, dots, last = stored["name"].removeprefix(f"{column}=").partition("..")
    if dots:  # whole numbers, whose name has both of its ends
        low, high, closed = first, last, True
    elif not first.startswith(("[", "(")):  # a single value
        return str(stored["name"])
    if low and high:
        return f"{column} from {low} to {'' if closed else 'under '}{high}"
    if high:
        return f"{column} {'up to' if closed else 'under'} {high}"
    return f"{column} from {low} up" if low else f"any {column}"
