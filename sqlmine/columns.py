"""The columns of a result that hold lists of items, and the names that a reader sees for those items."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import Any

#: For each kind of result, the list of each side, and the list of that side's absent items.
SIDES = {
    "rules": {"antecedent": "antecedent_absent", "consequent": "consequent_absent"},
    "itemsets": {"items": "absent"},
}
ABSENT_OF = SIDES["rules"] | SIDES["itemsets"]
ITEM_LISTS = [name for side in ABSENT_OF.items() for name in side]
LABELS_OF = {name: "labels" if name == "items" else f"{name}_labels" for name in ITEM_LISTS}


def display_names(rows: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    """For the text of each item, its label if it has one. Items that share a label are told apart by their text."""
    labels: dict[str, str] = {}
    for row in rows:
        for name in ITEM_LISTS:
            if isinstance(row.get(name), list):
                for item, label in zip_longest(map(str, row[name]), row.get(LABELS_OF[name]) or []):
                    labels[item] = label or labels.get(item, item)
    uses = Counter(labels.values())
    return {item: label if uses[label] == 1 else f"{label} ({item})" for item, label in labels.items()}
