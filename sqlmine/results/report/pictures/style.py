"""The colours and the layout that the pictures share."""

import math
from dataclasses import dataclass
from typing import Any

from sqlmine.results.report.excerpt import Excerpt
from sqlmine.results.report.measures import three_digits, title_of
from sqlmine.results.report.patterns import Pattern
from sqlmine.results.report.pictures.picture import Json, marks

INK, ACCENT, MID, PALE, GRID = "#1d2b36", "#17607d", "#6db3bf", "#c3ced6", "#edf1f4"
WARM = "#d9822b"
HIDDEN_AXIS = {"visible": False, "fixedrange": True}
LEGEND = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemclick": False, "itemdoubleclick": False}
SCALE = [[0, "#bfe0cf"], [0.35, "#5fb3b8"], [0.7, "#24709a"], [1, "#1b2a63"]]


def layout(height: int, **settings: Any) -> Json:
    return {
        "template": {},
        "height": height,
        "font": {"family": 'system-ui, "Segoe UI", Helvetica, Arial, sans-serif', "size": 12, "color": INK},
        "paper_bgcolor": "#fff",
        "plot_bgcolor": "#fff",
        "margin": {"l": 4, "r": 4, "t": 4, "b": 4},
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": "#fff", "bordercolor": PALE, "font": {"color": INK, "size": 12}, "align": "left"},
        "showlegend": False,
        "dragmode": False,
    } | settings


def axis(title: str, **settings: Any) -> Json:
    return {
        "title": {"text": title, "standoff": 10},
        "automargin": True,
        "gridcolor": GRID,
        "zeroline": False,
    } | settings


def is_finite(pattern: Pattern, *measures: str) -> bool:
    return all(pattern.row[name] is not None and math.isfinite(pattern.row[name]) for name in measures)


@dataclass(frozen=True)
class LiftColours:
    """Lift is coloured on a log scale, so that a few huge values do not wash out the rest."""

    measure: str
    low: float
    high: float

    @classmethod
    def of(cls, excerpt: Excerpt) -> "LiftColours":
        name = excerpt.lift
        logs = [math.log(row[name]) for row in excerpt.rows if 0 < (row[name] or 0) < math.inf] or [0]
        return cls(name, min(logs) if min(logs) < max(logs) else logs[0] - math.log(2), max(logs))

    def shade(self, rule: Pattern) -> float:
        """From 0 to 1."""
        lift = rule.row[self.measure] if is_finite(rule, self.measure) else 0
        return round((math.log(lift) - self.low) / (self.high - self.low), 3) if lift > 0 else 0

    def marker(self, rules: list[Pattern]) -> Json:
        ticks = [step / 4 for step in range(5)]
        texts = [three_digits(math.exp(self.low + (self.high - self.low) * tick)) for tick in ticks]
        title = {"text": title_of(self.measure), "side": "right", "font": {"size": 12}}
        bar = {"title": title, "thickness": 10, "len": 0.7, "outlinewidth": 0, "xpad": 4}
        colours = {"color": marks(rules, map(self.shade, rules)), "cmin": 0, "cmax": 1, "colorscale": SCALE}
        return colours | {"colorbar": bar | {"tickvals": ticks, "ticktext": texts}}
