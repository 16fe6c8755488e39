"""Turns fetched rows into rules and itemsets whose items have the names that a reader sees."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from sqlmine.output.report.excerpt import LABELS, SIDES, Excerpt, Row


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
    names = _names(excerpt)

    def items(keys: list[str] | None, absent: bool) -> list[Item]:
        return [Item(names[key], absent) for key in keys or []]

    def sides(row: Row) -> list[list[Item]]:
        return [items(row[present], False) + items(row.get(absent), True) for present, absent in SIDES[excerpt.kind]]

    return [Pattern(excerpt.group_of(row), sides(row), row) for row in excerpt.rows]


def _names(excerpt: Excerpt) -> dict[str, str]:
    """Each item's label, or its key if it has none. Items that share a label are told apart by their keys."""
    labels: dict[str, str] = {}
    for row in excerpt.rows:
        for present, absent in SIDES[excerpt.kind]:
            for key in (row[present] or []) + (row.get(absent) or []):
                labels.setdefault(key, str(key))
            pairs = zip(row[present] or [], row.get(LABELS[present]) or [], strict=False)
            labels.update((key, label) for key, label in pairs if label)
    uses = Counter(labels.values())
    return {key: f"{label} ({key})" if uses[label] > 1 else label for key, label in labels.items()}
