"""Records as baskets: each cell is an item, column=value, and each number a range that holds it."""

import math
import re
import shlex
from collections.abc import Sequence
from fractions import Fraction

from sqlmine.db.engine import NUMBERS, Column
from sqlmine.db.quoting import quote
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Table
from sqlmine.items.bins import Binner
from sqlmine.items.ranges import TEMPORAL, Range, disjoint_layers, merge_adjacent, merge_overlapping
from sqlmine.model.errors import InputError
from sqlmine.model.specs import Binning
from sqlmine.model.words import flag
from sqlmine.sources.source import Source

_DEFAULT_SUPPORT = Fraction(1, 100)
_FEWEST_ROWS_OF_AN_IDENTIFIER = 11
_ROWS_TO_PROBE = 1000
_IDENTIFIER_NAME = re.compile(r"(?i:(^|[\W_])(id|key|no|index|number))$|[a-z]I[dD]$")


def binning_view(
    runner: Runner,
    source: Source,
    carried: dict[str, str],
    columns: list[Column],
    binning: Binning,
    stored: list[Range] | None,
) -> tuple[Relation, list[Range]]:
    """The lines of the records, and the ranges in them."""
    cells = {f"cell_{number}": column for number, column in enumerate(columns, 1)}
    asked = asked_bins(source, columns, binning)
    binned = {cell: column for cell, column in cells.items() if _is_binned(column, asked, stored)}
    values = {
        cell: runner.macro(
            "items/bins/macros", "number" if cell in binned else "category", cell=quote(column.name), kind=column.kind
        )
        for cell, column in cells.items()
    }
    records = runner.keep(runner.select(source.relation, carried | values))
    weight = "weight" if source.weight else "1"
    _note_nulls(runner, records, cells, binning.consequent)
    if stored is None:
        unasked = {cell: column for cell, column in cells.items() if column not in asked}
        if not source.weight:  # rows that were added up differ from each other by design
            refuse_identifiers(runner, records, unasked, "attributes")
        counted = runner.filter(records, "weight > 0") if source.weight else records
        total = int(runner.aggregate(records, "sum(weight)")[0] or 0) if source.weight else records.rows
        ranges = {
            cell: _ranges(Binner(runner, counted, weight, cell, column), asked.get(column), total, binning)
            for cell, column in binned.items()
        }
    else:
        ranges = {cell: _stored_ranges(column, stored) for cell, column in binned.items()}
    layers = {cell: disjoint_layers(column) for cell, column in ranges.items()}
    lines = runner.table("items/binning_view", records=records, carried=carried, cells=cells, layers=layers)
    runner.drop([records])
    return lines, [each for column in ranges.values() for each in column]


def asked_bins(source: Source, columns: list[Column], binning: Binning) -> dict[Column, str]:
    asked: dict[Column, str] = {}
    for given in binning.bins:
        name, equals, how = given.rpartition("=")
        if not equals:
            raise InputError(f"--bins takes COL=BINS, such as age=20,30,40, not {given!r}.")
        column = source.column(name, "bins")
        if column not in columns or column in asked:
            raise InputError(f"--bins: {column.name!r} must be among the --attributes, and be binned only once.")
        asked[column] = how.strip()
    return asked


def _stored_ranges(column: Column, stored: list[Range]) -> list[Range]:
    return [each for each in stored if each.column.casefold() == column.name.casefold()]


def _is_binned(column: Column, asked: dict[Column, str], stored: list[Range] | None) -> bool:
    if column.kind == "list":
        raise InputError(
            f"The column {column.name!r} holds lists, so it is no attribute. Leave it out, or use --item-list."
        )
    if stored is not None:
        ranges = _stored_ranges(column, stored)
        if ranges and column.kind not in (TEMPORAL if ranges[0].kind in TEMPORAL else NUMBERS):
            raise InputError(
                f"The rules hold ranges of {column.name!r} as {ranges[0].kind}, but here it is {column.kind}."
            )
        return bool(ranges)
    if asked.get(column, "").lower() == "exact":
        return False
    if column in asked and column.kind not in NUMBERS + TEMPORAL:
        raise InputError(f"--bins needs numbers, dates or times, but {column.name!r} is {column.kind}.")
    return column.kind in NUMBERS + TEMPORAL


def _ranges(binner: Binner, how: str | None, total: int, binning: Binning) -> list[Range]:
    bins = binner.bins(how)
    if binning.merge == "adjacent":
        support = (binning.support.min_support or 0) if binning.support else _DEFAULT_SUPPORT
        ranges = merge_adjacent(bins, max(math.ceil(support * total), binning.support.min_count or 1))
    elif binning.merge == "overlapping":
        ranges = merge_overlapping(bins, binning.max_range_support * total)
    else:
        ranges = [each for each in bins if each.count]
    if len(ranges) > 1:
        return ranges
    advice = f" One number is an edge; for that many bins, say quantile:{how}." * (how or "").isdigit()
    binner.runner.notes.append(f"Dropped the attribute {binner.column.name}, which was left with one range.{advice}")
    return []


def _note_nulls(runner: Runner, records: Table, cells: dict[str, Column], consequent: Sequence[str]) -> None:
    filled = runner.aggregate(records, *(f"count({cell})" for cell in cells))
    nulls = {column.name: records.rows - count for column, count in zip(cells.values(), filled, strict=True)}
    if listed := [f"{name} {count:,}" for name, count in nulls.items() if count]:
        runner.notes.append(f"NULLs, which are no item: {', '.join(listed)}.")
    for name, count in nulls.items():
        if count and any(item.startswith(f"{name}=") for item in consequent):
            where = shlex.quote(f"{runner.engine.spell([name])} is not null")
            runner.notes.append(f"Records without {name} lower every confidence. --where {where} leaves them out.")


def identifiers(runner: Runner, relation: Relation, cells: dict[str, Column]) -> list[Column]:
    """An identifier differs in every row, and is text, or whole numbers that count up or are named like a key."""
    cells = {cell: column for cell, column in cells.items() if column.kind in ("text", "integer", "other")}
    repeats = runner.one("items/bins/repeats", records=relation, cells=cells, probe=_ROWS_TO_PROBE) if cells else ()

    def is_identifier(cell: str, column: Column) -> bool:
        counts_up = column.kind == "integer" and not _IDENTIFIER_NAME.search(column.name)
        fewest = _FEWEST_ROWS_OF_AN_IDENTIFIER
        return bool(
            runner.one("items/bins/is_identifier", records=relation, cell=cell, fewest=fewest, counts_up=counts_up)[0]
        )

    unrepeated = [each for each, has_repeat in zip(cells.items(), repeats, strict=True) if not has_repeat]
    return [column for cell, column in unrepeated if is_identifier(cell, column)]


def refuse_identifiers(runner: Runner, relation: Relation, cells: dict[str, Column], option: str) -> None:
    for column in identifiers(runner, relation, cells):
        bins = f"{column.name}={'quantile:10' if column.kind == 'integer' else 'exact'}"
        keep = f" To keep it, add --bins {shlex.quote(bins)}." * (option == "attributes")
        raise InputError(
            f"The column {column.name!r} differs in every row, so it is an identifier. To leave it out, "
            f"add it to the basket with --basket {shlex.quote(column.name)}, or list the other columns in "
            f"{flag(option)}.{keep}"
        )
