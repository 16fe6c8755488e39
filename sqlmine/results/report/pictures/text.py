"""Labels and tooltips. Plotly reads tags, entities and TeX in both, so all of the users' text passes through here."""

import os
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from sqlmine.results.report.excerpt import MAX_ROWS, Excerpt
from sqlmine.results.report.measures import as_text
from sqlmine.results.report.patterns import Item, Pattern
from sqlmine.results.report.pictures.picture import Json
from sqlmine.results.report.pictures.style import INK

FONT = {"size": 11}
SANKEY: Json = {"type": "sankey", "arrangement": "fixed", "textfont": FONT | {"color": INK, "shadow": "none"}}
LINE_HEIGHT = 15
LABEL_LETTERS = 19  # two such lines in capitals fit side by side on a phone

_LONGEST_LABEL, _TOOLTIP_LETTERS, _LONGEST_TOOLTIP = 48, 28, 200
_IN_TOOLTIP = (
    *("count", "support", "confidence", "lift", "expected_count", "adjusted_lift", "new_count"),
    *("target_support", "baseline_support", "ratio", "hits", "hit_rate"),
)
_ENTITIES = {ord(letter): f"&#{ord(letter)};" for letter in "&<>$"}


def escaped(text: str) -> str:
    return text.translate(_ENTITIES)


@lru_cache(MAX_ROWS)
def wrapped(text: str, letters: int = _TOOLTIP_LETTERS, longest: int = _LONGEST_TOOLTIP) -> str:
    return "<br>".join(map(escaped, textwrap.wrap(_shortened(text, longest), letters)))


def height_of(label: str) -> int:
    return LINE_HEIGHT * (label.count("<br>") + 1)


def item_labels(items: Iterable[Item], letters: int = LABEL_LETTERS, longest: int = _LONGEST_LABEL) -> dict[Item, str]:
    """Long names lose their middle. Those that would then read alike lose the start that they share instead."""
    alike = defaultdict(list)
    for item in items:
        alike[_shortened(str(item), longest)].append(item)
    labels = {}
    for same in alike.values():
        shared = os.path.commonprefix([str(item) for item in same]).rpartition(" ")[0] if len(same) > 1 else ""
        for item in same:
            labels[item] = wrapped("…" * bool(shared) + str(item).removeprefix(shared), letters, longest)
    return labels


def heading(side_names: list[str], group: str) -> list[str]:
    """The first lines of a tooltip."""
    lines = [f"<b>{wrapped('→ ' * bool(side) + name)}</b>" for side, name in enumerate(side_names)]
    return lines + [wrapped(group)] * bool(group)


def tooltip(excerpt: Excerpt, pattern: Pattern) -> str:
    lines = heading(pattern.side_names, pattern.group)
    for name in dict.fromkeys([*_IN_TOOLTIP, excerpt.sort_by]):
        if name in excerpt.measures:
            lines.append(escaped(f"{name.replace('_', ' ')} {as_text(name, pattern.row[name])}"))
    return "<br>".join(lines)


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest // 2]}…{text[1 - longest // 2 :]}"
