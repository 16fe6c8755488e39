"""The flow of sequences: a Sankey diagram whose columns are the steps.

It is a tree, in which patterns that start alike share their first bands. So each band stands for one path from the
first column, and its width is that path's count. Counts are never added up, since one entity may take many paths.
Plotly makes a node as high as the sum of its bands, so the nodes are unseen but for their labels.
"""

from collections import defaultdict
from typing import Any, NamedTuple

from sqlmine.model.kinds import JOINER
from sqlmine.model.words import counted
from sqlmine.results.report.excerpt import Excerpt
from sqlmine.results.report.patterns import Item, Pattern, read_patterns
from sqlmine.results.report.pictures import style, text
from sqlmine.results.report.pictures.picture import Json, Marks, Picture, marks

_MOST_PATTERNS, _MOST_ITEMS = 12, 3
_NOTE = (
    f"The first {_MOST_PATTERNS} patterns of two or more steps that pass the filters, with a column for each step. "
    "A band's width, and the number at its end, count the entities that took the whole path up to there. "
    "One entity can take several paths, so the bands that leave a step do not add up. Click a band to filter the table."
)
_AT_LEAST = " A grey band's own count is not in the report, so it has that of the commonest path that it leads to."
_COLUMN, _LETTERS, _LONGEST = 165, 22, 66  # a column's pixels, and the letters of a label's line and of a whole label
_KNOWN, _BOUNDED, _UNSEEN = "rgba(109, 179, 191, 0.45)", "rgba(195, 206, 214, 0.45)", "rgba(0, 0, 0, 0)"
_HOVER = {"hovertemplate": "%{customdata[2]}<extra></extra>"}
_NO_WIDTH = 1e-9  # Plotly drops a band of 0


class _Path(NamedTuple):
    """The first steps of a pattern, or all of them."""

    group: str
    steps: tuple[tuple[Item, ...], ...]

    @classmethod
    def of(cls, pattern: Pattern, steps: int | None = None) -> "_Path":
        return cls(pattern.group, tuple(map(tuple, pattern.sides[:steps])))

    @property
    def before(self) -> "_Path":
        return _Path(self.group, self.steps[:-1])

    @property
    def names(self) -> list[str]:
        return [JOINER.join(map(str, step)) for step in self.steps]


def draw(excerpt: Excerpt, patterns: list[Pattern]) -> Picture | None:
    if not (shown := [each for each in patterns if len(each.sides) > 1]):
        return None
    through: dict[_Path, list[Pattern]] = defaultdict(list)
    for pattern in shown:
        for path in _paths(pattern):
            through[path].append(pattern)
    known, place = _known_counts(excerpt), {path: number for number, path in enumerate(through)}
    names = text.item_labels({item for each in shown for item in each.items}, _LETTERS, _LONGEST)

    nodes: list[tuple[str, list[Any]]] = []  # the label, and what a click and a tooltip need
    links: list[tuple[list[Pattern], int, int, float, str]] = []
    for path, owners in through.items():
        count = known.get(path) or max(
            known.get(later, 0) for each in owners for later in _paths(each)[len(path.steps) :]
        )
        bound, is_first = "at least " * (path not in known), len(path.steps) == 1
        group = [text.wrapped(path.group, _LETTERS, _LETTERS)] * (is_first and bool(path.group))
        label = [_step_label([names[item] for item in path.steps[-1]]), *group, f"<b>{bound}{count:,}</b>"]
        tooltip = [*text.heading(path.names, path.group), bound + counted(count, excerpt.basket)]
        nodes.append(("<br>".join(label), ["rows", [each.id for each in owners], "<br>".join(tooltip)]))
        if not is_first:
            links.append((owners, place[path.before], place[path], count, _BOUNDED if bound else _KNOWN))
    pad = 4 + max(text.height_of(label) for label, _ in nodes)
    # Plotly turns the last column's labels to the left, where they would meet others. So that column is an unseen one.
    for pattern in shown:
        links.append(([pattern], place[_Path.of(pattern)], len(nodes), _NO_WIDTH, _UNSEEN))
        nodes.append(("", ["row", pattern.id, ""]))

    labels, picks = zip(*nodes, strict=True)
    sharing, sources, targets, counts, tints = zip(*links, strict=True)
    rows = [[each.id for each in owners] for owners in sharing]
    node = {"label": labels, "color": _UNSEEN, "customdata": picks} | _HOVER
    link = {"source": sources, "target": targets, "value": counts, "color": tints}
    link["customdata"] = tuple(picks[end] for end in targets)
    trace: Json = text.SANKEY | {
        "node": node | {"pad": pad, "thickness": 4, "line": {"width": 0}, "align": "left"},
        "link": {name: Marks(rows, list(values)) for name, values in link.items()} | _HOVER,
    }
    widths = marks(shown, (_COLUMN * len(each.sides) for each in shown))
    layout = style.layout(pad + 30, margin={"l": 4, "r": 4, "t": pad // 2, "b": pad // 2})
    pitch = pad * 3 // 2  # Plotly narrows the gaps if they take over two thirds of the height
    note, costs = _NOTE + _AT_LEAST * (_BOUNDED in tints), {each.id: pitch for each in shown}
    room = _MOST_PATTERNS * pitch
    return Picture("From step to step", note, [trace], layout, costs=costs, room=room, grows=True, widths=widths)


def _paths(pattern: Pattern) -> list[_Path]:
    """Up to its first step, up to its second, and so on."""
    return [_Path.of(pattern, steps + 1) for steps in range(len(pattern.sides))]


def _step_label(names: list[str]) -> str:
    """The highest label sets the gaps between all bands, so a large step leaves some of its items to the tooltip."""
    more = len(names) - _MOST_ITEMS
    return " +<br>".join(names[:_MOST_ITEMS]) + f"<br>+ {more} more" * (more > 0)


def _known_counts(excerpt: Excerpt) -> dict[_Path, int]:
    """Each pattern tells its own count, and through its confidence that of the path before its last step."""
    patterns = read_patterns(excerpt, excerpt.rows)
    before = {_Path.of(each).before: each.count_before for each in patterns if each.row["confidence"]}
    return before | {_Path.of(each): round(each.row["count"]) for each in patterns}
