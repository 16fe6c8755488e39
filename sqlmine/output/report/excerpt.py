"""Chooses the rows that the report shows, and fetches only those."""

from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from sqlmine.columns import LABELS_OF, SIDES
from sqlmine.errors import InputError
from sqlmine.mining.measures import ITEMSET_COLUMNS, RULE_COLUMNS, sort_order
from sqlmine.quoting import quote
from sqlmine.templates import render

Row = dict[str, Any]

MAX_ROWS = 5_000

_MEASURES = {"rules": RULE_COLUMNS, "itemsets": ITEMSET_COLUMNS}
_NUMBER_TYPES = ("INT", "INTEGER", "FLOAT", "DOUBLE")


@dataclass(frozen=True)
class Excerpt:
    """The best rows of a result. Items and groups are text, and measures are floats."""

    kind: str
    groups: list[str]
    measures: list[str]
    sort_by: str
    descending: bool
    rows: list[Row]
    total_rows: int
    total_groups: int

    @property
    def is_whole(self) -> bool:
        return len(self.rows) == self.total_rows

    def group_of(self, row: Row) -> str:
        return ", ".join(f"{name} = {'(none)' if row[name] is None else row[name]}" for name in self.groups)


def fetch_excerpt(con: DuckDBPyConnection, table: str, metadata: dict[str, Any]) -> Excerpt:
    described = con.execute(f"describe select * from {table}").fetchall()
    columns = {name: column_type for name, column_type, *_ in described}
    options = metadata.get("options", {})
    kind = metadata.get("kind") or ("itemsets" if "items" in columns and "antecedent" not in columns else "rules")
    _require_columns(kind, columns)

    groups = _group_columns(kind, list(columns), options)
    lists = [name for side in SIDES[kind].items() for name in side if name in columns]
    labels = [LABELS_OF[name] for name in lists if LABELS_OF[name] in columns]
    measures = [
        name for name in columns if name not in groups and (name in _MEASURES[kind] or _is_number(columns[name]))
    ]
    types = dict.fromkeys(groups, "text") | dict.fromkeys(lists + labels, "text[]") | dict.fromkeys(measures, "double")

    sort_by, descending = _sort_order(kind, measures, options)
    ties = [(name, True) for name in ("count", "confidence") if name in measures]
    terms = [(sort_by, descending), *ties, *((name, False) for name in lists + groups)]
    order = ", ".join(f"result.{quote(name)} {'desc' if down else 'asc'} nulls last" for name, down in terms)
    best = render("report/best_rows", table=table, types=types, groups=groups, order=order, limit=MAX_ROWS)
    rows = [dict(zip(types, values, strict=True)) for values in con.execute(best).fetchall()]
    [(total_rows, total_groups)] = con.execute(render("report/totals", table=table, groups=groups)).fetchall()
    return Excerpt(kind, groups, measures, sort_by, descending, rows, total_rows, total_groups)


def _require_columns(kind: str, columns: dict[str, str]) -> None:
    needed = [*SIDES[kind], *_MEASURES[kind]]
    if missing := [name for name in needed if name not in columns]:
        raise InputError(f"A report of {kind} needs these columns, which the table lacks: {', '.join(missing)}.")


def _group_columns(kind: str, columns: list[str], options: dict[str, Any]) -> list[str]:
    """The columns of `by`. A result without metadata still has them, ahead of its items."""
    if by := {name.strip().casefold() for name in options.get("by") or []}:
        return [name for name in columns if name.strip().casefold() in by]
    return [name for name in columns[: columns.index(next(iter(SIDES[kind])))] if name not in _MEASURES[kind]]


def _is_number(column_type: str) -> bool:
    return column_type.partition("(")[0] == "DECIMAL" or column_type.endswith(_NUMBER_TYPES)


def _sort_order(kind: str, measures: list[str], options: dict[str, Any]) -> tuple[str, bool]:
    name, descending = sort_order(options.get("sort_by"), kind)
    return (name, descending) if name in measures else sort_order(None, kind)
