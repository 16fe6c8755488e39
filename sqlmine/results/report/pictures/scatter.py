"""The scatter plot: a dot for each row, by its support."""

import math

from sqlmine.results.report.excerpt import Excerpt
from sqlmine.results.report.patterns import Pattern
from sqlmine.results.report.pictures import style
from sqlmine.results.report.pictures.picture import Json, Picture, marks
from sqlmine.results.report.pictures.text import tooltip

_HOW_TO_PICK = "Drag a box or click a dot to filter the table."
_GOLDEN_RATIO = 0.618034  # its multiples spread evenly


def of_rules(excerpt: Excerpt, rules: list[Pattern]) -> Picture | None:
    shown = [rule for rule in reversed(rules) if style.is_finite(rule, "support", "confidence")]  # the best on top
    if not shown:
        return None
    confidences = [rule.row["confidence"] for rule in shown]
    axis = style.axis("Confidence", tickformat=".3~p", range=_padded(confidences))
    note = "Each dot is a rule: further right is more common, higher is more reliable, darker is further above chance."
    dots = _dots(excerpt, shown, confidences, style.LiftColours.of(excerpt).marker(shown))
    return Picture("How common, how reliable", f"{note} {_HOW_TO_PICK}", [dots], _layout(shown, axis))


def of_itemsets(excerpt: Excerpt, itemsets: list[Pattern]) -> Picture | None:
    shown = [itemset for itemset in reversed(itemsets) if style.is_finite(itemset, "support")]
    if not shown:
        return None
    sizes = [len(each.items) + (each.id * _GOLDEN_RATIO % 1 - 0.5) * 0.6 for each in shown]
    axis = style.axis("Items", dtick=1, range=[round(min(sizes)) - 0.5, round(max(sizes)) + 0.5])
    dots = _dots(excerpt, shown, sizes, {"color": style.ACCENT})
    return Picture("How common, by size", f"Each dot is an itemset. {_HOW_TO_PICK}", [dots], _layout(shown, axis))


def _dots(excerpt: Excerpt, shown: list[Pattern], heights: list[float], colours: Json) -> Json:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": marks(shown, (each.row["support"] for each in shown)),
        "y": marks(shown, heights),
        "customdata": marks(shown, (["row", each.id] for each in shown)),
        "hovertext": marks(shown, (tooltip(excerpt, each) for each in shown)),
        "hoverinfo": "text",
        "marker": {"size": 6 if len(shown) > 300 else 10, "opacity": 0.85} | colours,
    }


def _layout(shown: list[Pattern], yaxis: Json) -> Json:
    """The axes are those of all rows, so that a filter shows where its rows lie among them."""
    supports = [each.row["support"] for each in shown]
    scale: Json = {"range": _padded(supports)}
    if 0 < 10 * min(supports) < max(supports):
        decades = math.log10(max(supports) / min(supports))
        scale = {
            "type": "log",
            "dtick": "D2" if decades < 2.5 else 1,
            "range": _padded(list(map(math.log10, supports))),
        }
    margin = {"l": 62, "r": 62, "t": 24, "b": 56, "autoexpand": False}  # fitting them would draw every dot again
    xaxis = style.axis("Support", tickformat=".3~p", **scale)
    return style.layout(560, dragmode="select", margin=margin, xaxis=xaxis, yaxis=yaxis)


def _padded(values: list[float]) -> list[float]:
    low, high = min(values), max(values)
    pad = 0.05 * (high - low or high or 1)
    return [low - pad, high + pad]
