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
        if style.is_finite(rule, excerpt.lift)
        for first, second in product(*rule.sides)
    ]
    if not cells:
        return None
    rules, ys, xs = map(list, zip(*cells, strict=True))
    labels = {f"#{numbers[item]}": label for item, label in text.item_labels(numbers).items()}
    pitch = max(24, 2 + max(map(text.height_of, labels.values())))
    room = {"columns": _COLUMNS_WIDTH // pitch, "rows": _ROWS_HEIGHT // pitch}

    def axis(title: str, placed: list[str], way: int = 1) -> Json:
        """Plotly lists the other items after these, where the axis has ended."""
        items = {"type": "category", "categoryarray": placed, "range": [-0.5, len(placed) - 0.5][::way]}
        return style.axis(title, labelalias=labels, tickfont=text.FONT, dtick=1, **items)

    tooltips = {rule.id: text.tooltip(excerpt, rule) for rule in patterns}
    worst_first = rules[::-1]  # the best on top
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
    then_items, if_items = _placed(xs, ys, **room)
    xaxis, yaxis = axis("Then", then_items) | {"tickangle": -90}, axis("If", if_items, way=-1)
    layout = style.layout(_ROWS_HEIGHT + _LABELS_HEIGHT, xaxis=xaxis, yaxis=yaxis, meta=room)
    narrow = {"meta": room | {"columns": _NARROW_WIDTH // pitch}}
    costs = Counter(rule.id for rule in rules)
    return Picture("What leads to what", _NOTE, [squares], layout, narrow=narrow, costs=costs, room=_MOST_SQUARES)


def _placed(xs: list[str], ys: list[str], columns: int, rows: int) -> tuple[list[str], list[str]]:
    """The items of each axis. A square brings its two only if both have room, so that no row or column is empty."""
    across: dict[str, None] = {}
    down: dict[str, None] = {}
    for x, y in zip(xs, ys, strict=True):
        if (x in across or len(across) < columns) and (y in down or len(down) < rows):
            across[x] = down[y] = None
    return list(across), list(down)
