"""Chooses the rows that the report shows, and fetches only those."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from duckdb import DuckDBPyConnection

from sqlmine.db.templates import render
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import SEQUENCES, ResultKind, ascending
from sqlmine.patterns.shortlist import labelled_lists
from sqlmine.results.metadata import group_columns, own_columns, total_column
from sqlmine.results.order import ordering_options, stored_order
from sqlmine.results.screen import shows_each_item, variety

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
    card_rows: dict[str, list[Row]]  # by heading
    cards_show_each_item: bool
    total_rows: int
    total_groups: int
    grouped_baskets: int | None  # in the groups that have a row

    @property
    def is_whole(self) -> bool:
        return len(self.rows) == self.total_rows

    @property
    def options(self) -> dict[str, Any]:
        return dict(self.metadata.get("options", {}))

    @property
    def in_steps(self) -> bool:
        return self.kind is SEQUENCES

    @property
    def basket(self) -> str:
        """What a reader calls the thing that is counted: the rows of --attributes are often people."""
        return "entity" if self.in_steps else "record" if self.options.get("attributes") else "basket"

    @property
    def lift(self) -> str:
        """The measure by which a rule is above chance."""
        return "adjusted_lift" if "adjusted_lift" in self.measures else "lift"

    def group_of(self, row: Row) -> str:
        return ", ".join(f"{name} = {'(none)' if row[name] is None else row[name]}" for name in self.groups)

    def halved(self) -> "Excerpt":
        half = len(self.rows) // 2
        card_rows = {heading: rows[:half] for heading, rows in self.card_rows.items()}
        return replace(self, rows=self.rows[:half], card_rows=card_rows)


def columns_of(con: DuckDBPyConnection, table: str) -> dict[str, str]:
    return {name: column_type for name, column_type, *_ in con.execute(f"describe select * from {table}").fetchall()}


def fetch_excerpt(
    con: DuckDBPyConnection, table: str, kind: ResultKind, metadata: dict[str, Any], cards: Mapping[str, str]
) -> Excerpt:
    """`cards` has, for each heading, the condition on the rows for its cards."""
    columns = columns_of(con, table)
    if missing := [name for name in own_columns(kind) if name not in columns]:
        raise InputError(f"A report of {kind.name} needs these columns, which the table lacks: {', '.join(missing)}.")

    groups = group_columns(list(columns), metadata)
    lists = [
        name for name in kind.lists(absent=True, labelled=True) if name in columns and name not in kind.beside_lists
    ]
    steps = kind.beside_lists[1:]
    texts = groups + ["method"] * (not kind.sides)
    measures = [name for name in columns if name not in texts and (name in kind.columns or _is_number(columns[name]))]
    types = dict.fromkeys(texts, "text") | dict.fromkeys(lists, "text[]") | dict.fromkeys(measures, "double")
    types |= dict.fromkeys(steps, "integer[]")
    order = stored_order(kind, metadata, [*lists, *steps, *measures]) + ascending(groups)
    each_item = bool(lists) and shows_each_item({"options": ordering_options(kind, metadata, measures)})
    choice = {"groups": groups, "order": order}

    def best(source: str, **how: object) -> list[Row]:
        select = render("results/report/best_rows", table=source, types=types, **how)
        return [dict(zip(types, values, strict=True)) for values in con.execute(select).fetchall()]

    counting = render("results/report/totals", table=table, groups=groups, total=total_column(kind))
    [totals] = con.execute(counting).fetchall()

    def for_cards(condition: str) -> list[Row]:
        worthy, limit = f"(select * from {table} where {condition})", min(MAX_ROWS, MAX_CARDS * max(totals[1], 1))
        if not each_item:
            return best(worthy, limit=limit, **choice)
        how = {"lists": labelled_lists(lists), **choice, **variety(kind, metadata)}
        first = render("results/first_screen", table=worthy, limit=limit, **how)
        return best(f"({first})", groups=[], order=ascending(["sqlmine_place"]), limit=limit)

    rows = best(table, limit=MAX_ROWS, **choice)
    card_rows = {heading: for_cards(condition) for heading, condition in cards.items()}
    return Excerpt(kind, metadata, groups, measures, *order[0], rows, card_rows, each_item, *totals)


def _is_number(column_type: str) -> bool:
    return column_type.partition("(")[0] == "DECIMAL" or column_type.endswith(_NUMBER_TYPES)
