"""Puts the page together: its text, its data, its scripts and Plotly, all in one file."""

import math
from collections import Counter
from importlib import resources
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sqlmine.results.numbers import is_share
from sqlmine.results.report import measures, wording
from sqlmine.results.report.cards import Card
from sqlmine.results.report.excerpt import MAX_CARDS, Excerpt, Row, fetch_excerpt
from sqlmine.results.report.figures import require_plotting
from sqlmine.results.report.patterns import Pattern, number_items, read_patterns
from sqlmine.results.report.pictures import levels
from sqlmine.results.report.pictures.picture import for_page
from sqlmine.results.report.views import View, view_of

MAX_BYTES = 10_000_000

_environment = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False, "ensure_ascii": False}


def write_report(con: DuckDBPyConnection, table: str, metadata: dict[str, Any], path: Path) -> None:
    """Writes the report on the result in `table`, which is SQL text. It only reads from `con`.

    For an empty result, the metadata may have a `hint`: a sentence, and the command that it introduces.
    """
    require_plotting()
    plotly = (resources.files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    view = view_of(con, table, metadata)
    excerpt = fetch_excerpt(con, table, view.kind, metadata, view.cards_if)
    while len(page := _render(view, excerpt, plotly)) >= MAX_BYTES and len(excerpt.rows) > 1:
        excerpt = excerpt.halved()
    path.write_bytes(page)


def _render(view: View, excerpt: Excerpt, plotly: str) -> bytes:
    patterns, metadata = read_patterns(excerpt, excerpt.rows), excerpt.metadata
    drawers = {**view.pictures, "levels": levels.draw}
    pictures = {name: picture for name, draw in drawers.items() if (picture := draw(excerpt, patterns))}
    meanings = {name: text for name, text in view.meanings.items() if name in excerpt.measures}
    page = _environment.get_template("report.html").render(
        view=view,
        excerpt=excerpt,
        wording=wording,
        source=metadata.get("source"),
        version=metadata.get("version"),
        hint=metadata.get("hint"),
        cards={heading: _cards(view, excerpt, rows) for heading, rows in excerpt.card_rows.items() if rows},
        meanings={measures.title_of(name): text.format(basket=excerpt.basket) for name, text in meanings.items()},
        pictures=pictures,
        data=_table_data(view, excerpt, patterns) | {"pictures": for_page(pictures), "maxCards": MAX_CARDS},
        plotly=plotly,
    )
    return page.encode()


def _cards(view: View, excerpt: Excerpt, rows: list[Row]) -> list[Card]:
    """The first few of each group. The page shows those of the chosen group, or the first of all."""
    cards, in_group = [], Counter[str]()
    for pattern in read_patterns(excerpt, rows):
        in_group[pattern.group] += 1
        if in_group[pattern.group] <= MAX_CARDS:
            cards.append(view.card(pattern, excerpt))
    return cards


def _table_data(view: View, excerpt: Excerpt, patterns: list[Pattern]) -> dict[str, Any]:
    """The rows for the page's scripts. Each name is written once, and rows refer to it by position."""
    items = number_items(patterns)
    groups = {group: i for i, group in enumerate(sorted({pattern.group for pattern in patterns}))}
    shown = [name for name in excerpt.measures if name not in view.hidden or name == excerpt.sort_by]
    shown = list(dict.fromkeys([*view.leading, *shown]))
    rows = [
        [
            groups[pattern.group],
            [[items[item] for item in side] for side in pattern.sides],
            [_json_number(pattern.row[name]) for name in shown],
            [measures.as_text(name, pattern.row[name]) for name in shown],
        ]
        for pattern in patterns
    ]
    return {
        "kind": f"{excerpt.kind.noun}s",
        "items": [[str(item), item.absent, item.code if item.code != item.name else ""] for item in items],
        "groups": list(groups) if excerpt.groups else [],
        "sides": [title.format(basket=excerpt.basket) for title in view.sides],
        "inSteps": excerpt.in_steps,
        "measures": [{"name": name, "title": measures.title_of(name), "isShare": is_share(name)} for name in shown],
        "sort": {"key": excerpt.sort_by, "descending": excerpt.descending, "bySize": wording.is_by_size(excerpt)},
        "rows": rows,
    }


def _json_number(value: float | None) -> float | str | None:
    if value is None or math.isnan(value):
        return None
    if math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return value
