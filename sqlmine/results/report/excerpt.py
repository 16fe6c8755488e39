"""Chooses the rows that the report shows, and fetches only those."""

from dataclasses import dataclass, replace
from typing import Any

from duckdb import DuckDBPyConnection

from sqlmine.db.templates import render
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import ResultKind, ascending
from sqlmine.patterns.shortlist import labelled_lists
from sqlmine.results.metadata import group_columns
from sqlmine.results.screen import shows_each_item

Row = dict[str, Any]

MAX_ROWS = 5_000
MAX_CARDS = 6  # for each group, and for all groups together

_NUMBER_TYPES = ("INT", "INTEGER", "FLOAT", "DOUBLE")


@dataclass(frozen=True)
class Excerpt:
    """The best rows of a result, and the rows for its cards. Items and groups are text, and measures are floats."""

    kind: ResultKind
    metadata: dict[str, Any]
    groups: list[str]
    measures: list[str]
    sort_by: str
    descending: bool
    rows: list[Row]
    card_rows: list[Row]
    total_rows: int
    total_groups: int
    grouped_baskets: int  # in the groups that have a row

    @property
    def is_whole(self) -> bool:
        return len(self.rows) == self.total_rows

    @property
    def options(self) -> dict[str, Any]:
        return dict(self.metadata.get("options", {}))

    @property
    def basket(self) -> str:
        """What a reader calls one: the rows of --attributes are often people."""
        return "record" if self.options.get("attributes") else "basket"

    def group_of(self, row: Row) -> str:
        return ", ".join(f"{name} = {'(none)' if row[name] is None else row[name]}" for name in self.groups)

    def halved(self) -> "Excerpt":
        half = len(self.rows) // 2
        return replace(self, rows=self.rows[:half], card_rows=self.card_rows[:half])


def columns_of(con: DuckDBPyConnection, table: str) -> dict[str, str]:
    return {name: column_type for name, column_type, *_ in con.execute(f"describe select * from {table}").fetchall()}


def fetch_excerpt(
    con: DuckDBPyConnection, table: str, kind: ResultKind, metadata: dict[str, Any], card_if: str | None = None
) -> Excerpt:
    """`card_if` is the condition on the rows for cards. Without it, there are none."""
    columns = columns_of(con, table)
    if missing := [name for name in (*kind.sides, *kind.columns) if name not in columns]:
        raise InputError(f"A report of {kind.name} needs these columns, which the table lacks: {', '.join(missing)}.")

    groups = group_columns(list(columns), metadata)
    lists = [name for name in kind.lists(absent=True, labelled=True) if name in columns]
    measures = [name for name in columns if name not in groups and (name in kind.columns or _is_number(columns[name]))]
    types = dict.fromkeys(groups, "text") | dict.fromkeys(lists, "text[]") | dict.fromkeys(measures, "double")
    order = kind.stored_order(metadata.get("options", {}), [*lists, *measures]) + ascending(groups)
    choice = {"groups": groups, "order": order}

    def best(source: str, **how: object) -> list[Row]:
        select = render("results/report/best_rows", table=source, types=types, **how)
        return [dict(zip(types, values, strict=True)) for values in con.execute(select).fetchall()]

    [totals] = con.execute(render("results/report/totals", table=table, groups=groups)).fetchall()
    card_rows = []
    if card_if:
        worthy, limit = f"(select * from {table} where {card_if})", min(MAX_ROWS, MAX_CARDS * max(totals[1], 1))
        if shows_each_item(metadata):
            first = render("results/first_screen", table=worthy, lists=labelled_lists(lists), limit=limit, **choice)
            card_rows = best(f"({first})", groups=[], order=ascending(["sqlmine_place"]), limit=limit)
        else:
            card_rows = best(worthy, limit=limit, **choice)
    rows = best(table, limit=MAX_ROWS, **choice)
    return Excerpt(kind, metadata, groups, measures, *order[0], rows, card_rows, *totals)


def _is_number(column_type: str) -> bool:
    return column_type.partition("(")[0] == "DECIMAL" or column_type.endswith(_NUMBER_TYPES)
