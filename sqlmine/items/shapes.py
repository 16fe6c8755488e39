"""Brings every shape of input to one: a line for each item of a basket."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlmine.db.engine import NUMBERS, Column, Kind
from sqlmine.db.quoting import as_text, quote
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Table
from sqlmine.items import attributes, list_cells, one_hot
from sqlmine.items.list_cells import Members
from sqlmine.items.ranges import Range
from sqlmine.items.times import spmf_lines, time_column
from sqlmine.items.weights import weight_cell, with_sound_weights
from sqlmine.model.errors import InputError
from sqlmine.model.specs import InputSpec, Labelling, Shape
from sqlmine.model.words import flag
from sqlmine.sources.files.reading import folded
from sqlmine.sources.source import Source, as_is
from sqlmine.sources.user_sql import CONDITIONS

ROW_NUMBER = Column("row_number", "integer")
_SAVED_INDEX = re.compile(r"column0|Unnamed: 0|__index_level_0__|")


@dataclass(frozen=True)
class Lines:
    """`relation` has the basket_cells and item; and grp, the facts, value and weight if they were asked for.

    It also has the entity_cells, the control_cells, and for each condition of the user's, such as --test, is_test.
    A basket with no item has one line whose item is NULL. `groups` has grp and the group_cells. In a template, this
    stands for its relation.
    """

    relation: Relation
    kind: Kind
    basket: list[Column]
    by: list[Column]
    groups: Table | None = None
    attributes: list[str] = field(default_factory=list)
    ranges: list[Range] = field(default_factory=list)
    value_kind: Kind | None = None
    weighted: bool = False
    entity_cells: list[str] = field(default_factory=list)
    control_cells: list[str] = field(default_factory=list)
    time: Column | None = None  # if it has the column time. Then a basket is an entity, and NULL where the time is
    is_revisited: bool = False  # whether a later step goes back from a basket to its lines

    def __str__(self) -> str:
        return str(self.relation)

    @property
    def basket_cells(self) -> list[str]:
        return list(numbered("basket", self.basket))

    @property
    def group_cells(self) -> list[str]:
        return list(numbered("group", self.by))

    @property
    def identity(self) -> list[str]:
        """The columns that tell one basket from another."""
        return ["grp"] * bool(self.by) + self.basket_cells


def numbered(prefix: str, columns: Sequence[Column]) -> dict[str, str]:
    """The user's columns under names of our own, such as basket_1."""
    return {f"{prefix}_{number}": as_is(column) for number, column in enumerate(columns, 1)}


def read_lines(runner: Runner, source: Source, spec: InputSpec, ranges: list[Range] | None = None) -> Lines:
    """`ranges` are those that stored rules were mined with; without them, numbers are binned afresh."""
    shape = spec.shape
    if shape.sequence_per_line:
        return Lines(spmf_lines(runner, source), "text", [ROW_NUMBER], [], time=Column("step", "integer"))
    basket, by = source.pick(shape.basket, shape.unit), source.pick(shape.by, "by")
    carried = numbered("group", by) | (numbered("basket", basket) or {"basket_1": runner.spell.row_position()})
    entities = numbered("entity", source.pick(spec.context.entity, "entity"))
    controls = numbered("control", source.pick(spec.context.control_for, "control_for"))
    carried |= weight_cell(runner, source) | entities | controls
    carried |= {
        f"is_{name}": f"coalesce({each.name}, false)" for name, each in source.computed.items() if name in CONDITIONS
    }
    lines = Lines("", "text", basket or [ROW_NUMBER], by, value_kind=source.value.kind if source.value else None)
    if shape.time:
        lines = replace(lines, time=(time := time_column(source, shape.time)))
        carried |= {
            "time": quote(time.name),
            "basket_1": f"case when {quote(time.name)} is not null then {carried['basket_1']} end",
        }
    is_revisited = bool(source.value or entities or spec.context.is_controlled)
    lines = replace(lines, entity_cells=[*entities], control_cells=[*controls], is_revisited=is_revisited)

    if shape.attributes:
        columns = _expand_star(runner, source, spec, "attributes")
        relation, ranges = attributes.binning_view(runner, source, carried, columns, spec.binning, ranges)
        lines = replace(lines, relation=relation, attributes=[column.name for column in columns], ranges=ranges)
    elif shape.is_lines:
        item = _item_column(source, shape)
        cells = carried | _facts_and_value(runner, source, spec.labelling)
        step = runner.step("items/shapes/lines", source=source.relation, columns=cells, item=item)
        lines = replace(lines, relation=step if source.stable else runner.keep(step), kind=item.kind)
    else:
        relation, kind = _row_lines(runner, source, carried, spec)
        lines = replace(lines, relation=relation, kind=kind)

    if source.weight:
        lines = with_sound_weights(runner, replace(lines, weighted=True))
    if not by:
        return lines
    groups = runner.table("items/shapes/groups", lines=lines)
    return replace(lines, groups=groups, relation=runner.step("items/shapes/grouped", lines=lines, groups=groups))


def fact_cell(source: Source, names: Sequence[str], option: str) -> str:
    """The text of some columns, with a space between those that are filled."""
    texts = [f"nullif(cast({quote(column.name)} as varchar), '')" for column in source.pick(names, option)]
    return as_text(texts[0] if len(texts) == 1 else f"concat_ws(' ', {', '.join(texts)})")


def _facts_and_value(runner: Runner, source: Source, labelling: Labelling) -> dict[str, str]:
    facts = labelling.facts if labelling.labels is None else {}
    cells = {f"fact_{option}": fact_cell(source, names, option) for option, names in facts.items()}
    if source.value:
        is_decimal = source.value.kind in ("decimal", "money")
        cells["value"] = runner.spell.decimal_amount(source.value.name) if is_decimal else source.value.name
        cells["value"] += f" * cast({source.weight.name} as bigint)" if source.weight else ""
    return cells


def _item_column(source: Source, shape: Shape) -> Column:
    item = source.column(shape.item[0], "item")
    if item.kind == "list":
        raise InputError(f"The column {item.name!r} holds lists. Use --item-list in place of --item.")
    if not shape.basket:
        raise InputError("--item COL needs --basket COLS. If each row is a basket of several items, use --item-list.")
    if item in source.pick(shape.basket, shape.unit):
        raise InputError(f"The column {item.name!r} cannot be both the {shape.unit} and the item.")
    return item


def _expand_star(runner: Runner, source: Source, spec: InputSpec, option: str) -> list[Column]:
    if (names := getattr(spec.shape, option)) != ("*",):
        return source.pick(names, option)
    taken = source.pick(spec.key_columns, "basket")
    taken += [column for column in source.columns if folded(column.name) in source.computed_from]
    columns = [column for column in source.columns if column not in taken]
    if columns[:1] == source.columns[:1] and _SAVED_INDEX.fullmatch(columns[0].name) and not spec.file.no_header:
        runner.notes.append("Left out the unnamed first column, a saved index.")
        del columns[0]
    if not columns:
        raise InputError(f"{flag(option)} '*' leaves no column.")
    return columns


def _row_lines(runner: Runner, source: Source, carried: dict[str, str], spec: InputSpec) -> tuple[Table, Kind]:
    """The lines of a source whose rows are baskets, and the kind of their items."""
    listed, field = list_cells.column_and_field(source, spec.shape.item_list) if spec.shape.item_list else (None, None)
    if listed:
        cell = quote(listed.name) if listed.element else as_text(quote(listed.name))
    else:
        cell, kind = _row_items(runner, source, spec)
    rows = runner.keep(runner.select(source.relation, carried | {"cell": cell}))
    members = list_cells.members(runner, rows, listed, field, spec.shape) if listed else Members("cell", kind)
    lines = runner.table("items/shapes/unnested", rows=rows, carried=list(carried), members=members)
    runner.drop([rows])
    return lines, members.kind


def _row_items(runner: Runner, source: Source, spec: InputSpec) -> tuple[str, Kind]:
    """An expression for the list of a row's items, and their kind."""
    if spec.shape.one_hot:
        columns = _expand_star(runner, source, spec, "one_hot")
        return one_hot.items(runner, source, columns, spec.shape.present), "text"
    if spec.shape.item:
        columns = _expand_star(runner, source, spec, "item")
        kinds = {column.kind for column in columns}
        alike = len(kinds) == 1 or kinds <= set(NUMBERS)
        cells = [as_is(each) if alike else as_text(quote(each.name)) for each in columns]
        return runner.macro("items/shapes/item_lists", "cells", cells=cells), columns[0].kind if alike else "text"
    if spec.shape.words:
        return runner.spell.words(f"cast({quote(source.column(spec.shape.words, 'words').name)} as varchar)"), "text"
    return "list_filter(items, lambda item: item <> '')", "text"  # a basket on each line; padding is not worth a note
