"""The scatter plot: a dot for each row, by how common it is."""

import math
from typing import NamedTuple

from sqlmine.results.report.excerpt import Excerpt
from sqlmine.results.report.patterns import Pattern
from sqlmine.results.report.pictures import style
from sqlmine.results.report.pictures.picture import Json, Picture, marks
from sqlmine.results.report.pictures.text import tooltip

_HOW_TO_PICK = "Drag a box or click a dot to filter the table."
_GOLDEN_RATIO = 0.618034  # its multiples spread evenly


class _Axis(NamedTuple):
    """Its range is that of all rows, so that a filter shows where its rows lie among them."""

    values: list[float]
    layout: Json


def of_rules(excerpt: Excerpt, rules: list[Pattern]) -> Picture | None:
    shown = [rule for rule in reversed(rules) if style.is_finite(rule, "support", "confidence")]  # the best on top
    if not shown:
        return None
    confidences = [rule.row["confidence"] for rule in shown]
    axis = style.axis("Confidence", tickformat=".3~p", range=_padded(confidences))
    note = "Each dot is a rule: further right is more common, higher is more reliable, darker is further above chance."
    colours = style.LiftColours.of(excerpt).marker(shown)
    return _plot(excerpt, "How common, how reliable", note, shown, _supports(shown), _Axis(confidences, axis), colours)


def of_itemsets(excerpt: Excerpt, itemsets: list[Pattern]) -> Picture | None:
    shown = [itemset for itemset in reversed(itemsets) if style.is_finite(itemset, "support")]
    if not shown:
        return None
    sizes = [len(each.items) + (each.id * _GOLDEN_RATIO % 1 - 0.5) * 0.6 for each in shown]
    axis = style.axis("Items", dtick=1, range=[round(min(sizes)) - 0.5, round(max(sizes)) + 0.5])
    return _plot(excerpt, "How common, by size", "Each dot is an itemset.", shown, _supports(shown), _Axis(sizes, axis))


def of_substitutes(excerpt: Excerpt, pairs: list[Pattern]) -> Picture | None:
    if not (shown := pairs[::-1]):
        return None
    x = _spread("Expected count", [pair.row["expected_count"] for pair in shown], ",~r")
    axis = style.axis("Count, as a share of the expected", tickformat=".0%", range=_padded([0, 1]))
    y = _Axis([pair.row["adjusted_lift"] for pair in shown], axis)
    note = "Each dot is a pair: further right should meet more often, and lower falls further short of that."
    return _plot(excerpt, "How far below chance", note, shown, x, y)


def of_changes(excerpt: Excerpt, itemsets: list[Pattern]) -> Picture | None:
    if not (shown := [itemset for itemset in reversed(itemsets) if style.is_finite(itemset, "difference")]):
        return None
    higher = [max(each.row["target_support"], each.row["baseline_support"]) for each in shown]
    gaps = [each.row["difference"] for each in shown]
    axis = style.axis("Target less baseline", tickformat="+.3~p", range=_padded([0, *gaps]), zeroline=True)
    colours = {"color": marks(shown, (style.ACCENT if gap > 0 else style.WARM for gap in gaps))}
    note = "Each dot is an itemset: further right is more common. Those above the line rose, and those below it fell."
    x = _spread("Support, on its higher side", higher)
    return _plot(excerpt, "How common, how changed", note, shown, x, _Axis(gaps, axis), colours)


def _plot(
    excerpt: Excerpt, title: str, note: str, shown: list[Pattern], x: _Axis, y: _Axis, colours: Json | None = None
) -> Picture:
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": marks(shown, x.values),
        "y": marks(shown, y.values),
        "customdata": marks(shown, (["row", each.id] for each in shown)),
        "hovertext": marks(shown, (tooltip(excerpt, each) for each in shown)),
        "hoverinfo": "text",
        "marker": {"size": 6 if len(shown) > 300 else 10, "opacity": 0.85} | (colours or {"color": style.ACCENT}),
    }
    margin = {"l": 62, "r": 76, "t": 24, "b": 56, "autoexpand": False}  # fitting them would draw every dot again
    layout = style.layout(560, dragmode="select", margin=margin, xaxis=x.layout, yaxis=y.layout)
    return Picture(title, f"{note} {_HOW_TO_PICK}", [dots], layout)


def _supports(shown: list[Pattern]) -> _Axis:
    return _spread("Support", [each.row["support"] for each in shown])


def _spread(title: str, values: list[float], tickformat: str = ".3~p") -> _Axis:
    """On a log scale, if the values are far apart."""
    scale: Json = {"range": _padded(values)}
    if 0 < 10 * min(values) < max(values):
        decades = math.log10(max(values) / min(values))
        scale = {"type": "log", "dtick": "D2" if decades < 2.5 else 1, "range": _padded(list(map(math.log10, values)))}
    return _Axis(values, style.axis(title, tickformat=tickformat, **scale))


def _padded(values: list[float]) -> list[float]:
    low, high = min(values), max(values)
    pad = 0.05 * (high - low or high or 1)
    return [low - pad, high + pad]
