"""Brings every shape of input to one: a line for each item of a basket."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlmine.engines.base import NUMBERS, Column, Kind
from sqlmine.errors import InputError
from sqlmine.input import attributes, list_cells, one_hot
from sqlmine.input.list_cells import Members
from sqlmine.input.ranges import Range
from sqlmine.input.sources import VALUE_COLUMN, Source, as_is, as_text
from sqlmine.options import Options, flag
from sqlmine.quoting import quote
from sqlmine.runner import Relation, Runner, Table
from sqlmine.templates import macro

ROW_NUMBER = Column("row_number", "integer")
_SAVED_INDEX = re.compile(r"column0|Unnamed: 0|__index_level_0__|")


@dataclass(frozen=True)
class Lines:
    """`relation` has the columns basket_1 … basket_n and item; and grp, label and value if they were asked for.

    A basket with no item has one line whose item is NULL. `groups` has grp and group_1 … group_n.
    """

    relation: Relation
    kind: Kind
    basket: list[Column]
    by: list[Column]
    groups: Table | None = None
    attributes: list[str] = field(default_factory=list)
    ranges: list[Range] = field(default_factory=list)
    value_kind: Kind | None = None

    @property
    def group_columns(self) -> list[tuple[str, str]]:
        """The user's name for each, and its expression in sql/result/columns.sql."""
        return [(each.name, f"numbered.group_{number}") for number, each in enumerate(self.by, 1)]

    @property
    def basket_columns(self) -> list[tuple[str, str]]:
        return [(each.name, f"found.basket_{number}") for number, each in enumerate(self.basket, 1)]


def _numbered(prefix: str, columns: Sequence[Column]) -> dict[str, str]:
    return {f"{prefix}_{number}": as_is(column) for number, column in enumerate(columns, 1)}


def read_lines(runner: Runner, source: Source, options: Options, ranges: list[Range] | None = None) -> Lines:
    """`ranges` are those that stored rules were mined with; without them, numbers are binned afresh."""
    basket, by = source.pick(options.basket, "basket"), source.pick(options.by, "by")
    keys = _numbered("basket", basket) or {"basket_1": "row_number() over ()"}
    carried = _numbered("group", by) | keys
    runner.shared |= {"keys": list(keys), "by": list(_numbered("group", by))}
    lines = Lines("", "text", basket or [ROW_NUMBER], by, value_kind=source.value.kind if source.value else None)

    if options.attributes:
        columns = _expand_star(runner, source, options, "attributes")
        relation, ranges = attributes.binning_view(runner, source, carried, columns, options, ranges)
        lines = replace(lines, relation=relation, attributes=[column.name for column in columns], ranges=ranges)
    elif len(options.item) == 1 and options.item != ("*",):
        item = _item_column(source, options)
        extras = (
            {"label": as_text(quote(source.column(options.label or "", "label").name))} if _labelled(options) else {}
        )
        extras |= {"value": VALUE_COLUMN} if source.value else {}
        view = runner.view("shape/lines", source=source.relation, columns=carried | extras, item=item)
        lines = replace(lines, relation=view if source.stable else runner.keep(view), kind=item.kind)
    else:
        relation, kind = _row_lines(runner, source, carried, options)
        lines = replace(lines, relation=relation, kind=kind)

    if not by:
        return lines
    groups = runner.table("shape/groups", lines=lines.relation)
    return replace(lines, groups=groups, relation=runner.view("shape/grouped", lines=lines.relation, groups=groups))


def _labelled(options: Options) -> bool:
    return bool(options.label) and options.labels is None


def _item_column(source: Source, options: Options) -> Column:
    item = source.column(options.item[0], "item")
    if item.kind == "list":
        raise InputError(f"The column {item.name!r} holds lists. Use --item-list in place of --item.")
    if not options.basket:
        raise InputError("--item COL needs --basket COLS. If each row is a basket of several items, use --item-list.")
    if item in source.pick(options.basket, "basket"):
        raise InputError(f"The column {item.name!r} cannot be both the basket and the item.")
    return item


def _expand_star(runner: Runner, source: Source, options: Options, option: str) -> list[Column]:
    if options.given[option] != ("*",):
        return source.pick(options.given[option], option)
    taken = source.pick(options.basket, "basket") + source.pick(options.by, "by")
    columns = [column for column in source.columns if column not in taken]
    if columns[:1] == source.columns[:1] and _SAVED_INDEX.fullmatch(columns[0].name) and not options.no_header:
        runner.notes.append("Left out the unnamed first column, a saved index.")
        del columns[0]
    if not columns:
        raise InputError(f"{flag(option)} '*' leaves no column.")
    return columns


def _row_lines(runner: Runner, source: Source, carried: dict[str, str], options: Options) -> tuple[Table, Kind]:
    """The lines of a source whose rows are baskets, and the kind of their items."""
    listed, field = list_cells.column_and_field(source, options.item_list) if options.item_list else (None, None)
    if listed:
        cell = quote(listed.name) if listed.element else as_text(quote(listed.name))
    else:
        cell, kind = _row_items(runner, source, options)
    rows = runner.table("shape/columns", source=source.relation, columns=carried | {"cell": cell})
    members = list_cells.members(runner, rows, listed, field, options.separator) if listed else Members("cell", kind)
    lines = runner.table("shape/unnested", rows=rows, carried=list(carried), members=members)
    runner.drop([rows])
    return lines, members.kind


def _row_items(runner: Runner, source: Source, options: Options) -> tuple[str, Kind]:
    """An expression for the list of a row's items, and their kind."""
    if options.one_hot:
        columns = _expand_star(runner, source, options, "one_hot")
        return one_hot.items(runner, source, columns, options.present), "text"
    if options.item:
        columns = _expand_star(runner, source, options, "item")
        kinds = {column.kind for column in columns}
        alike = len(kinds) == 1 or kinds <= set(NUMBERS)
        cells = [as_is(each) if alike else as_text(quote(each.name)) for each in columns]
        return macro("shape/item_lists", "cells", cells=cells), columns[0].kind if alike else "text"
    if options.words:
        return macro("shape/item_lists", "words", text=quote(source.column(options.words, "words").name)), "text"
    return "list_filter(items, lambda item: item <> '')", "text"  # a basket on each line; padding is not worth a note
