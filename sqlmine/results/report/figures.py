"""A picture of the report, as a Plotly figure."""

from importlib import resources
from typing import Any

from duckdb import DuckDBPyConnection

from sqlmine.model.errors import InputError
from sqlmine.results.report import wording
from sqlmine.results.report.excerpt import fetch_excerpt
from sqlmine.results.report.patterns import read_patterns
from sqlmine.results.report.views import PLOTS, view_of


def require_plotting() -> None:
    """Raises InputError unless Plotly is installed."""
    try:
        resources.files("plotly")
    except ImportError:
        raise InputError("Plots and HTML reports need Plotly. Install it with: pip install plotly") from None


def figure(connection: DuckDBPyConnection, table: str, metadata: dict[str, Any], kind: str | None) -> Any:
    """The picture that `kind` names, of the result in `table`, which is SQL text. It only reads from `connection`."""
    if kind not in (*PLOTS, None):
        raise InputError(f"There is no plot {kind!r}. The plots are {', '.join(PLOTS)}.")
    view = view_of(connection, table, metadata)
    offered = [name for name in view.pictures if name in PLOTS]
    if (kind := kind or offered[0]) not in offered:
        raise InputError(f"This result of {view.kind.name} has no {kind} plot. It has: {', '.join(offered)}.")
    require_plotting()
    from plotly.graph_objects import Figure

    excerpt = fetch_excerpt(connection, table, view.kind, metadata, cards={})
    patterns, draw = read_patterns(excerpt, excerpt.rows), view.pictures[kind]
    picture = draw(excerpt, patterns)
    if picture and picture.costs:
        picture = draw(excerpt, [patterns[row] for row in picture.fitting()])
    if not picture:
        raise InputError(f"This result has no {view.kind.noun} to draw in a {kind} plot.")
    drawn = Figure(picture.whole())
    if not excerpt.is_whole:
        title = {"text": wording.cut(excerpt), "font": {"size": 12}, "x": 0, "y": 1, "pad": {"t": 6}, "yanchor": "top"}
        drawn.update_layout(title=title, margin_t=drawn.layout.margin.t + 24, height=drawn.layout.height + 24)
    return drawn
