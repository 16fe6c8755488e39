"""Reads a table with a column for each item."""

from sqlmine.db.engine import NUMBERS, Column
from sqlmine.db.quoting import literal, quote
from sqlmine.db.runner import Runner
from sqlmine.db.templates import macro
from sqlmine.items.attributes import refuse_identifiers
from sqlmine.model.errors import InputError
from sqlmine.sources.files.reading import MARKERS
from sqlmine.sources.source import Source


def items(runner: Runner, source: Source, columns: list[Column], present: str | None) -> str:
    """An expression for the names of the columns that are present in a row."""
    states = _states(columns, present)
    if present is None:
        _check_plain(runner, source, columns)
    else:
        marked = runner.filter(source.relation, f"1 in ({', '.join(states.values())})")
        if runner.count(source.relation, up_to=1) > runner.count(marked, up_to=1):
            raise InputError(f"No cell holds {present!r}, which --present names.")
    names = map(source.written, columns)
    cells = [
        f"case when {state} > 0 then {literal(name)} end" for name, state in zip(names, states.values(), strict=True)
    ]
    return macro("items/shapes/item_lists", "cells", cells=cells)


def _states(columns: list[Column], present: str | None) -> dict[str, str]:
    def state(column: Column) -> str:
        if present is not None:
            return macro("items/shapes/one_hot", "equals", cell=quote(column.name), present=present.strip().lower())
        if column.kind in (*NUMBERS, "boolean"):
            kind = "boolean" if column.kind == "boolean" else "number"
            return macro("items/shapes/one_hot", f"{kind}_state", cell=quote(column.name))
        return macro("items/shapes/one_hot", "text_state", cell=quote(column.name), markers=map(str.lower, MARKERS))

    return {quote(column.name): state(column) for column in columns}


def survey(runner: Runner, source: Source, columns: list[Column]) -> tuple[int, dict[Column, str]]:
    """The number of negative cells, and for each column that has one, a cell that is neither present nor absent."""
    negatives, *cells = runner.one("items/shapes/one_hot_survey", source=source.relation, states=_states(columns, None))
    return int(negatives or 0), {column: cell for column, cell in zip(columns, cells, strict=True) if cell is not None}


def negatives_note(count: int) -> list[str]:
    return [f"Took {count:,} negative cell{'s' * (count > 1)} as absent."] if count else []


def _check_plain(runner: Runner, source: Source, columns: list[Column]) -> None:
    negatives, unclear = survey(runner, source, columns)
    refuse_identifiers(runner, source.relation, {quote(each.name): each for each in [columns[0], *unclear]}, "one_hot")
    for column, cell in unclear.items():
        raise InputError(
            f"The column {column.name!r} holds {cell!r}, which is neither plainly present nor absent. "
            "Name the value that means present with --present VALUE, or list the other columns in --one-hot."
        )
    runner.notes += negatives_note(negatives)
