"""Reads a table with a column for each item."""

from sqlmine.engines.base import NUMBERS, Column
from sqlmine.errors import InputError
from sqlmine.input.attributes import refuse_identifiers
from sqlmine.input.sources import Source
from sqlmine.quoting import literal, quote
from sqlmine.runner import Runner
from sqlmine.templates import macro


def items(runner: Runner, source: Source, columns: list[Column], present: str | None) -> str:
    """An expression for the names of the columns that are present in a row."""
    states = [_state(column, present) for column in columns]
    if present is None:
        _check_plain(runner, source, columns, states)
    else:
        marked = runner.filter(source.relation, f"true in ({', '.join(states)})")
        if runner.count(source.relation, up_to=1) > runner.count(marked, up_to=1):
            raise InputError(f"No cell holds {present!r}, which --present names.")
    cells = [
        f"case when {state} then {literal(column.name)} end" for column, state in zip(columns, states, strict=True)
    ]
    return macro("shape/item_lists", "cells", cells=cells)


def _state(column: Column, present: str | None) -> str:
    """True for present, false for absent, and NULL for a cell that is plainly neither."""
    cell = quote(column.name)
    if present is not None:
        return macro("shape/one_hot", "equals", cell=cell, present=present.strip().lower())
    kind = "number" if column.kind in NUMBERS else "boolean" if column.kind == "boolean" else "text"
    return macro("shape/one_hot", f"{kind}_state", cell=cell)


def _check_plain(runner: Runner, source: Source, columns: list[Column], states: list[str]) -> None:
    cells = {quote(column.name): state for column, state in zip(columns, states, strict=True)}
    for column, unclear in zip(
        columns, runner.one("shape/unclear_cells", source=source.relation, cells=cells), strict=True
    ):
        if unclear is not None:
            raise InputError(
                f"The column {column.name!r} holds {unclear!r}, which is neither plainly present nor absent. "
                "Name the value that means present with --present VALUE; if the column identifies a row, "
                "give it as --basket."
            )
    refuse_identifiers(runner, source.relation, {quote(columns[0].name): columns[0]}, "one_hot")
