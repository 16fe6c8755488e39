"""Bar charts of the first rows. A row's name stands above its bars, so that it has the whole width on a phone."""

from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from sqlmine.results.report.excerpt import Excerpt
from sqlmine.results.report.measures import as_text
from sqlmine.results.report.patterns import Pattern
from sqlmine.results.report.pictures import style, text
from sqlmine.results.report.pictures.picture import Json, Picture, marks

_MOST_ROWS = 12
_BAR, _GAP, _LETTERS, _LONGEST = 14, 10, 42, 110
_HOW_TO_PICK = f"The chart holds up to {_MOST_ROWS} rows. Click a bar to filter the table."


class _Series(NamedTuple):
    measure: str
    name: str
    colour: str


def of_substitutes(excerpt: Excerpt, pairs: list[Pattern]) -> Picture | None:
    note = f"How many {excerpt.basket}s have both items, and how many would by chance."
    series = [_Series("count", "Together", style.ACCENT), _Series("expected_count", "Expected", style.PALE)]
    return _chart(excerpt, "Count against expected", note, pairs, series)


def of_changes(excerpt: Excerpt, itemsets: list[Pattern]) -> Picture | None:
    rose, fell = ([each for each in itemsets if sign * (each.row["difference"] or 0) > 0] for sign in (1, -1))
    in_turns = [each for pair in zip_longest(rose, fell) for each in pair if each]
    note = f"The share of each side's {excerpt.basket}s that have the items. ▲ rose in the target, and ▼ fell."
    series = [_Series("target_support", "Target", style.ACCENT), _Series("baseline_support", "Baseline", style.PALE)]

    def arrow(itemset: Pattern) -> str:
        return "▲ " if itemset.row["difference"] > 0 else "▼ "

    return _chart(excerpt, "Target against baseline", note, in_turns, series, arrow, shown=rose + fell)


def of_backtest(excerpt: Excerpt, methods: list[Pattern]) -> Picture | None:
    note = f"The share of {excerpt.basket}s that were offered their hidden item."
    by_group = sorted(methods, key=lambda method: method.group)
    return _chart(excerpt, "Hit rates", note, by_group, [_Series("hit_rate", "Hit rate", style.ACCENT)])


def of_cover(excerpt: Excerpt, rules: list[Pattern]) -> Picture | None:
    note = f"The {excerpt.basket}s with all of a rule's items, and those of them that no earlier rule explains."
    series = [_Series("new_count", "Newly explained", style.ACCENT), _Series("count", "In all", style.PALE)]
    return _chart(excerpt, "What each rule adds", note, rules, series, lambda rule: f"{rule.row['rank']:.0f}. ")


def _chart(
    excerpt: Excerpt,
    title: str,
    note: str,
    patterns: list[Pattern],
    series: list[_Series],
    prefix: Callable[[Pattern], str] = lambda _: "",
    shown: list[Pattern] | None = None,
) -> Picture | None:
    """The `patterns` come in until the chart is full. They stand in that order, or in the order of `shown`."""
    if not (shown := shown or patterns):
        return None
    labels = [
        text.wrapped(prefix(each) + " → ".join(each.side_names), _LETTERS, _LONGEST)
        + f"<br>{text.wrapped(each.group, _LETTERS, _LETTERS)}" * bool(each.group)
        for each in shown
    ]
    above = max(map(text.height_of, labels))
    pitch = _GAP + above + _BAR * len(series)

    def bars(top: int, height: int, lengths: list[float], texts: list[str]) -> Json:
        """`top` and `height` are pixels within a row's place."""
        return {
            "type": "bar",
            "orientation": "h",
            "x": marks(shown, lengths),
            "y": marks(shown, (f"#{each.id}" for each in shown)),
            "offset": top / pitch - 0.5,
            "width": height / pitch,
            "text": marks(shown, texts),
            "textfont": text.FONT,
            "textposition": "outside",
            "constraintext": "none",
            "cliponaxis": False,
        }

    traces = [bars(_GAP, above, [0] * len(shown), labels) | {"showlegend": False, "hoverinfo": "skip"}]
    picks = {
        "customdata": marks(shown, (["row", each.id] for each in shown)),
        "hovertext": marks(shown, (text.tooltip(excerpt, each) for each in shown)),
        "hoverinfo": "text",
    }
    for place, (measure, name, colour) in enumerate(series):
        values = [each.row[measure] for each in shown]
        drawn = bars(_GAP + above + _BAR * place, _BAR - 1, values, [as_text(measure, value) for value in values])
        traces.append(drawn | picks | {"name": name, "marker": {"color": colour}})
    layout = style.layout(
        32,
        barmode="overlay",
        showlegend=True,
        legend=style.LEGEND,
        margin={"l": 4, "r": 60, "t": 28, "b": 4, "autoexpand": False},
        xaxis=style.HIDDEN_AXIS | {"rangemode": "nonnegative"},
        yaxis=style.HIDDEN_AXIS | {"type": "category", "autorange": "reversed"},
    )
    costs = {each.id: pitch for each in patterns}
    return Picture(title, f"{note} {_HOW_TO_PICK}", traces, layout, costs=costs, room=_MOST_ROWS * pitch, grows=True)
