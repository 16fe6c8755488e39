"""Chooses the rows that the report shows, and fetches only those."""

from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from sqlmine.db.templates import render
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import ResultKind, ascending
from sqlmine.results.metadata import group_columns, kind_of

Row = dict[str, Any]

MAX_ROWS = 5_000

_NUMBER_TYPES = ("INT", "INTEGER", "FLOAT", "DOUBLE")


@dataclass(frozen=True)
class Excerpt:
    """The best rows of a result. Items and groups are text, and measures are floats."""

    kind: ResultKind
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
    kind = kind_of(list(columns), metadata)
    if missing := [name for name in (*kind.sides, *kind.columns) if name not in columns]:
        raise InputError(f"A report of {kind.name} needs these columns, which the table lacks: {', '.join(missing)}.")

    groups = group_columns(list(columns), metadata)
    lists = [name for name in kind.lists(absent=True, labelled=True) if name in columns]
    measures = [name for name in columns if name not in groups and (name in kind.columns or _is_number(columns[name]))]
    types = dict.fromkeys(groups, "text") | dict.fromkeys(lists, "text[]") | dict.fromkeys(measures, "double")

    asked = metadata.get("options", {}).get("sort_by")
    order = kind.order(asked if kind.sorting(asked)[0] in measures else None, lists) + ascending(groups)
    best = render("results/report/best_rows", table=table, types=types, groups=groups, order=order, limit=MAX_ROWS)
    rows = [dict(zip(types, values, strict=True)) for values in con.execute(best).fetchall()]
    [(total_rows, total_groups)] = con.execute(render("results/report/totals", table=table, groups=groups)).fetchall()
    return Excerpt(kind, groups, measures, *order[0], rows, total_rows, total_groups)


def _is_number(column_type: str) -> bool:
    return column_type.partition("(")[0] == "DECIMAL" or column_type.endswith(_NUMBER_TYPES)
