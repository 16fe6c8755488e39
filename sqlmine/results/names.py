"""The names that a reader sees for the items of a result."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, zip_longest
from typing import Any, TypeVar

from sqlmine.model.kinds import ARROW, ITEM_LISTS, JOINER, labels_of

_Item = TypeVar("_Item")


def display_names(rows: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    """For the text of each item, its label if it has one. Items that share a label are told apart by their text."""
    labels: dict[str, str] = {}
    for row in rows:
        for name in ITEM_LISTS:
            if isinstance(row.get(name), list):
                for item, label in zip_longest(map(str, row[name]), row.get(labels_of(name)) or []):
                    labels[item] = label or labels.get(item, item)
    uses = Counter(labels.values())
    return {item: label if uses[label] == 1 else f"{label} ({item})" for item, label in labels.items()}


def by_step(items: Sequence[_Item], steps: Sequence[object]) -> list[list[_Item]]:
    """The items of each step of a sequence."""
    together = groupby(zip(steps, items, strict=True), key=lambda each: each[0])
    return [[item for _, item in step] for _, step in together]


def in_steps(names: Sequence[str], steps: Sequence[int]) -> str:
    """A sequence as text."""
    return ARROW.join(map(JOINER.join, by_step(names, steps)))
