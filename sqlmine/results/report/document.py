"""Puts the page together: its text, its data, its scripts and Plotly, all in one file."""

import math
from dataclasses import replace
from importlib import resources
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sqlmine.model.errors import InputError
from sqlmine.model.kinds import RULE_COUNTS
from sqlmine.results.report import wording
from sqlmine.results.report.excerpt import Excerpt, fetch_excerpt
from sqlmine.results.report.lattice import MAX_ITEMSETS, build_lattice
from sqlmine.results.report.patterns import Pattern, read_patterns

MAX_BYTES = 10_000_000

_NOT_IN_TABLE = RULE_COUNTS[1:]

_environment = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.policies["json.dumps_kwargs"] = {"sort_keys": True, "separators": (",", ":"), "allow_nan": False}


def require_plotting() -> None:
    """Raises InputError unless Plotly is installed."""
    try:
        resources.files("plotly")
    except ImportError:
        raise InputError("An HTML report needs Plotly. Install it with: pip install plotly") from None


def write_report(con: DuckDBPyConnection, table: str, metadata: dict[str, Any], path: Path) -> None:
    """Writes the report on the rules or itemsets in `table`, which is SQL text. It only reads from `con`."""
    require_plotting()
    plotly = (resources.files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    excerpt = fetch_excerpt(con, table, metadata)
    while len(page := _render(excerpt, metadata, plotly)) >= MAX_BYTES and len(excerpt.rows) > 1:
        excerpt = replace(excerpt, rows=excerpt.rows[: len(excerpt.rows) // 2])
    path.write_bytes(page)


def _render(excerpt: Excerpt, metadata: dict[str, Any], plotly: str) -> bytes:
    patterns = read_patterns(excerpt)
    data = _table_data(excerpt, patterns)
    data |= {"levels": metadata.get("levels") or [], "lattice": build_lattice(excerpt, patterns, metadata)}
    page = _environment.get_template("report.html").render(
        kind=excerpt.kind.name,
        is_whole=excerpt.is_whole,
        source=metadata.get("source"),
        version=metadata.get("version"),
        totals=wording.totals(excerpt, metadata),
        scope=wording.scope(excerpt),
        ranking=wording.ranking(excerpt),
        findings=wording.findings(excerpt, patterns),
        settings=wording.settings(metadata),
        max_itemsets=MAX_ITEMSETS,
        data=data,
        plotly=plotly,
    )
    return page.encode()


def _table_data(excerpt: Excerpt, patterns: list[Pattern]) -> dict[str, Any]:
    """The rows for the page's scripts. Each name is written once, and rows refer to it by position."""
    items = {item: i for i, item in enumerate(sorted({item for pattern in patterns for item in pattern.items}))}
    groups = {group: i for i, group in enumerate(sorted({pattern.group for pattern in patterns}))}
    measures = [name for name in excerpt.measures if name not in _NOT_IN_TABLE or name == excerpt.sort_by]
    rows = [
        [
            groups[pattern.group],
            [[items[item] for item in side] for side in pattern.sides],
            [_json_number(pattern.row[name]) for name in measures],
        ]
        for pattern in patterns
    ]
    return {
        "kind": excerpt.kind.name,
        "items": list(items),
        "groups": list(groups) if excerpt.groups else [],
        "measures": measures,
        "sort": {"key": excerpt.sort_by, "descending": excerpt.descending},
        "rows": rows,
    }


def _json_number(value: float | None) -> float | str | None:
    if value is None or math.isnan(value):
        return None
    if math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return value
