"""The network of the best rules: bands run from the "if" items, through a rule, to the "then" items.

It is a Sankey diagram, because Plotly lays that out anew for any set of rules and any width.
"""

from typing import Any

from sqlmine.results.report.excerpt import Excerpt
from sqlmine.results.report.patterns import Item, Pattern, number_items
from sqlmine.results.report.pictures import style, text
from sqlmine.results.report.pictures.picture import Json, Picture, marks

_NOTE = (
    "Bands run from the “if” items on the left, through a rule, to the “then” items on the right. Darker is further "
    "above chance. Rules that link new items come first. Click an item or a rule to filter the table."
)
_ROOM = 500


def draw(excerpt: Excerpt, patterns: list[Pattern]) -> Picture | None:
    from plotly.colors import sample_colorscale

    rules = _new_links_first([rule for rule in patterns if style.is_finite(rule, excerpt.lift) and all(rule.sides)])
    if not rules:
        return None
    numbers, colours = number_items(patterns), style.LiftColours.of(excerpt)
    labels, palette = text.item_labels(numbers), sample_colorscale(style.SCALE, 21)
    pitch = 5 + max(map(text.height_of, labels.values()))  # the height of an item's place

    nodes: list[tuple[str, str, list[Any]]] = []  # the label, the colour, and what a click and a tooltip need
    node_of: dict[tuple[int, Item], int] = {}
    links: list[tuple[Pattern, int, int, str]] = []
    for rule in rules:
        colour, middle = palette[round(20 * colours.shade(rule))], len(nodes)
        nodes.append(("", colour, ["row", rule.id, text.tooltip(excerpt, rule)]))
        tint = colour.replace("rgb", "rgba").replace(")", ", 0.25)")
        for side, items in enumerate(rule.sides):
            for item in items:
                if (end := node_of.setdefault((side, item), len(nodes))) == len(nodes):
                    nodes.append((labels[item], style.INK, ["item", numbers[item], text.wrapped(str(item))]))
                links.append((rule, middle, end, tint) if side else (rule, end, middle, tint))

    names, fills, picks = zip(*nodes, strict=True)
    owners, sources, targets, tints = zip(*links, strict=True)
    node = {"label": names, "color": fills, "customdata": picks, "hovertemplate": "%{customdata[2]}<extra></extra>"}
    link = {"source": sources, "target": targets, "color": tints, "value": (1,) * len(links)}
    trace: Json = text.SANKEY | {
        "node": node | {"pad": pitch // 2, "thickness": 10, "line": {"width": 0}},
        "link": {name: marks(owners, values) for name, values in link.items()} | {"hoverinfo": "skip"},
    }
    layout = style.layout(40, margin={"l": 4, "r": 4, "t": 20, "b": 20})
    heights = {rule.id: pitch * max(map(len, rule.sides)) for rule in rules}
    return Picture("How the best rules connect", _NOTE, [trace], layout, costs=heights, room=_ROOM, grows=True)


def _new_links_first(rules: list[Pattern]) -> list[Pattern]:
    """A rule comes late if better ones of its group already link its items, so that variants do not fill the room."""
    clusters: dict[tuple[str, Item], set[Item]] = {}
    new: list[Pattern] = []
    known: list[Pattern] = []
    for rule in rules:
        touched = [clusters.setdefault((rule.group, item), {item}) for item in rule.items]
        largest = max(touched, key=len)
        (known if rule.items <= largest else new).append(rule)
        for item in [item for cluster in touched if cluster is not largest for item in cluster]:
            largest.add(item)
            clusters[rule.group, item] = largest
    return new + known
