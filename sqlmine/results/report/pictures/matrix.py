"""The matrix: a square where an "if" item meets a "then" item, for the best rule that has both."""

from collections import Counter
from itertools import product

from sqlmine.results.report.excerpt import Excerpt
from sqlmine.results.report.patterns import Pattern, number_items
from sqlmine.results.report.pictures import style, text
from sqlmine.results.report.pictures.picture import Json, Picture, marks

_NOTE = (
    "A square joins an “if” item and a “then” item of the best rules, and shows the best rule that has both. "
    "Darker is further above chance. Click a square to filter the table."
)
_ROWS_HEIGHT, _COLUMNS_WIDTH, _NARROW_WIDTH, _LABELS_HEIGHT = 440, 640, 150, 170
_MOST_SQUARES = 2_000


def draw(excerpt: Excerpt, patterns: list[Pattern]) -> Picture | None:
    numbers = number_items(patterns)
    cells = [
        (rule, f"#{numbers[first]}", f"#{numbers[second]}")
        for rule in patterns
        if style.is_finite(rule, "lift")
        for first, second in product(*rule.sides)
    ]
    if not cells:
        return None
    rules, ys, xs = map(list, zip(*cells, strict=True))
    labels = {f"#{numbers[item]}": label for item, label in text.item_labels(numbers).items()}
    pitch = max(24, 2 + max(map(text.height_of, labels.values())))

    def axis(title: str, met: list[str], pixels: int, way: int = 1) -> Json:
        """Plotly lists the items as it meets them, and the axis ends after as many as fit."""
        ends = [-0.5, min(len(set(met)), pixels // pitch) - 0.5][::way]
        return style.axis(title, type="category", range=ends, labelalias=labels, tickfont=text.FONT, dtick=1)

    tooltips = {rule.id: text.tooltip(excerpt, rule) for rule in patterns}
    worst_first = rules[::-1]
    # An unseen trace gives the axes their order, from the best rule down. The squares have the best on top.
    order = {"type": "scatter", "mode": "none", "x": marks(rules, xs), "y": marks(rules, ys), "hoverinfo": "skip"}
    squares = {
        "type": "scatter",
        "mode": "markers",
        "x": marks(worst_first, xs[::-1]),
        "y": marks(worst_first, ys[::-1]),
        "customdata": marks(worst_first, (["row", rule.id] for rule in worst_first)),
        "hovertext": marks(worst_first, (tooltips[rule.id] for rule in worst_first)),
        "hoverinfo": "text",
        "marker": {"symbol": "square", "size": 20} | style.LiftColours.of(excerpt).marker(worst_first),
    }
    xaxis, yaxis = axis("Then", xs, _COLUMNS_WIDTH) | {"tickangle": -90}, axis("If", ys, _ROWS_HEIGHT, way=-1)
    layout = style.layout(_ROWS_HEIGHT + _LABELS_HEIGHT, xaxis=xaxis, yaxis=yaxis)
    narrow = {"xaxis": xaxis | axis("Then", xs, _NARROW_WIDTH)}
    costs = Counter(rule.id for rule in rules)
    return Picture(
        "What leads to what", _NOTE, [order, squares], layout, narrow=narrow, costs=costs, room=_MOST_SQUARES
    )
