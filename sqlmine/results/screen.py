"""Chooses the rows of a result that the screen shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.model.kinds import CHANGES, RULES, Order, ResultKind, ascending
from sqlmine.model.summary import Summary
from sqlmine.model.words import counted
from sqlmine.patterns.shortlist import labelled_lists
from sqlmine.results.cells import tuples
from sqlmine.results.flat import flatten
from sqlmine.results.metadata import Metadata, group_columns, kind_of
from sqlmine.results.preview import Preview, Row

SHOWN = 20
_SEARCHED = 50_000  # of the best rows; few items can make millions more, of which none is the best of each of them
#: An item that changes takes all its itemsets with it. Those would hide the other items, and let noise in.
_PLAIN_CHANGES = ("p_adjusted <= 0.05", "length = 1")
_NAMING = ("containing", "antecedent", "consequent", "starting_with", "ending_with")
_OWN_CHOICE = ("sort_by", "top", "one_per_item", "one_per_itemset", "cover")


def shows_each_item(metadata: Metadata) -> bool:
    """Whether a few rows are the best of each item. They are, unless the user asked for an order or a shortlist."""
    return not any(metadata.get("options", {}).get(name) for name in _OWN_CHOICE)


def variety(kind: ResultKind, metadata: Metadata) -> dict[str, Any]:
    """For sql/results/first_screen.sql. An item that was asked about is in every row."""
    options = metadata.get("options", {})
    named = [item for option in _NAMING for item in options.get(option) or ()]
    return {"named": named, "first": _PLAIN_CHANGES if kind is CHANGES else ()}


@dataclass(frozen=True)
class Layout:
    """A result with a `title` is a small table, which is shown whole."""

    columns: list[str]
    summary: Summary
    metadata: Metadata
    order: Order
    title: str
    flat: bool

    @property
    def kind(self) -> ResultKind:
        return kind_of(self.columns, self.metadata)

    @property
    def limit(self) -> int:
        return self.summary.rows if self.title else SHOWN

    def preview(self, rows: Sequence[Row], chosen: str = "") -> Preview:
        """`chosen` says which rows these are, unless they are the first."""
        everything = counted(self.summary.rows, self.summary.noun)
        caption = f"{everything}."
        if len(rows) < self.summary.rows:
            some = f"{len(rows)} of {everything}"
            caption = f"{some}{chosen}. --format csv prints all." if chosen else f"The first {some}."
        return Preview(self.columns, rows, "" if self.title else caption, self.title, self.flat)


def first_screen(runner: Runner, table: Relation, layout: Layout) -> Preview:
    """`table` has the result, with its lists."""
    columns = runner.columns(table)
    rows, order, chosen = _choice(runner, table, [column.name for column in columns], layout)
    if layout.flat:
        flat = replace(flatten(runner, table, layout.metadata), rows=rows)
        shown = tuples(runner.engine.download(runner.sql(flat.select(order, layout.limit))).read_all())
    else:
        shown = runner.fetch("results/first_rows", rows=rows, columns=columns, order=order, limit=layout.limit)
    return layout.preview(shown, chosen)


def _choice(runner: Runner, rows: Relation, columns: list[str], layout: Layout) -> tuple[Relation, Order, str]:
    kind, groups = layout.kind, group_columns(columns, layout.metadata)
    if kind.worth_showing and runner.count(worthy := runner.filter(rows, kind.worth_showing), up_to=1):
        return worthy, layout.order, ": the first of two or more steps"
    if layout.summary.rows <= SHOWN or kind.worth_showing or not kind.sides:
        return rows, layout.order, ""
    if not shows_each_item(layout.metadata):
        if kind is not RULES or "cover" in layout.metadata["options"]:
            return rows, layout.order, ""
        best = runner.step("db/ordered", rows=rows, order=layout.order, limit=_SEARCHED)
        sides = [[name for name in lists if name in columns] for lists in (kind.sides, kind.sides.values())]
        each = runner.step("results/each_itemset", rows=best, order=layout.order, groups=groups, sides=sides)
        return each, layout.order, ", one for each itemset"
    order = layout.order[len(groups) :]
    best = runner.step("db/ordered", rows=rows, order=order + ascending(groups), limit=_SEARCHED)
    how = {"order": order, "lists": labelled_lists(columns[len(groups) :]), "groups": groups, "limit": SHOWN}
    each = runner.step("results/first_screen", table=best, **how, **variety(kind, layout.metadata))
    significant = ". Significant changes of single items come first" * (kind is CHANGES)
    return each, ascending([*groups, "sqlmine_place"]), f": the best of each item, and then the next best{significant}"
