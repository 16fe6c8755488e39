"""A file or a frame as the source: what the options say of it, and its rows as the view `data`."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.runner import Runner
from sqlmine.model.errors import InputError
from sqlmine.model.formats import format_of, is_data_file
from sqlmine.model.specs import FileFormat, InputSpec, Shape
from sqlmine.model.words import flag
from sqlmine.sources import user_sql
from sqlmine.sources.files.column_uses import UNKNOWN, Use, Uses
from sqlmine.sources.files.paths import is_file, is_folder
from sqlmine.sources.files.reading import Reading, folded
from sqlmine.sources.files.table import read_baskets, read_table
from sqlmine.sources.frames import frame_rows, is_frame

FILE_TABLE = "data"

# For each option, what it is for, and the formats that it has a meaning for.
_FILE_OPTIONS = {
    "delimiter": ("text files", {"text"}),
    "encoding": ("text files", {"text", "json"}),
    "no_header": ("text files", {"text", "workbook"}),
    "null": ("text files", {"text", "json", "workbook"}),
    "sheet": ("workbooks", {"workbook"}),
}


def is_side_file(value: Any) -> bool:
    """A folder needs a slash, as in products/, to tell it from a table."""
    return isinstance(value, str) and (is_data_file(value) or (bool(os.path.dirname(value)) and is_folder(value)))


def is_local(database: Any, shape: Shape) -> bool:
    return is_frame(database) or is_file(database, shape.basket_per_line)


def check_file_options(database: Any, spec: InputSpec, rules: Any) -> None:
    for name in (name for name, value in vars(spec.file).items() if value):
        is_for_rules = name == "encoding" and is_side_file(rules) and _may_take(rules, name)
        if not (is_for_rules or _is_for_data(database, spec, name)):
            raise InputError(f"{flag(name)} is for {_FILE_OPTIONS[name][0]}, and none is read here.")


def rules_encoding(database: Any, spec: InputSpec) -> str | None:
    """sqlmine saves results as UTF-8, so --encoding is for saved rules only if it can be for no other file."""
    return None if _is_for_data(database, spec, "encoding") else spec.file.encoding


def _is_for_data(database: Any, spec: InputSpec, option: str) -> bool:
    paths = [each for each in (spec.hierarchy.taxonomy, spec.labelling.labels) if is_side_file(each)]
    paths += [database] if is_file(database, spec.shape.basket_per_line) else []
    return any(_may_take(path, option) for path in paths)


def _may_take(path: str, option: str) -> bool:
    format = format_of(path) or "text"
    return is_folder(path) or format == "zip" or format in _FILE_OPTIONS[option][1]


def local_rows(runner: Runner, database: Any, spec: InputSpec) -> dict[str, str]:
    """Makes a file or a frame the view `data`, and gives the name as written of each column that DuckDB renames."""
    engine, shape = runner.engine, spec.shape
    assert isinstance(engine, DuckDB)
    if is_frame(database):
        rows, written_names = frame_rows(runner, database)
        engine.create_view(FILE_TABLE, runner.sql(rows), "The rows as given.")
        return written_names
    reading = replace(
        _reading(spec.file, runner.notes),
        delimiter=shape.separator if shape.basket_per_line else spec.file.delimiter,
        expected=[*spec.named_columns, *user_sql.columns_in(spec.user_sql)],
        rest=shape.item_list or shape.words,
        separator=shape.item_separator,
    )
    if shape.basket_per_line:
        select = read_baskets(engine, database, reading)
    else:
        select = read_table(engine, database, reading, _uses(spec))
    engine.create_view(FILE_TABLE, select, "The rows as given.")
    return reading.written_names


def _reading(file: FileFormat, notes: list[str]) -> Reading:
    return Reading(file.delimiter, file.encoding, file.sheet, file.no_header, file.null, notes=notes)


def _uses(spec: InputSpec) -> Callable[[str], Use]:
    """What the run does with each column of the file."""
    shape, bins = spec.shape, spec.binning.bins
    coded, by, attributes = (set(map(folded, names)) for names in (spec.code_columns, shape.by, shape.attributes))
    exact = {folded(name) for name, _, how in (each.rpartition("=") for each in bins) if folded(how) == "exact"}

    def by_option(name: str) -> Use:
        key = folded(name)
        under_star = key not in by and key not in map(folded, shape.basket)
        use = Use.GROUP if key in by else Use.NONE
        if key in coded or ("*" in coded and under_star):
            use |= Use.CODE
        if key in attributes or ("*" in attributes and under_star):
            use |= Use.KEY if key in exact else Use.VALUE
        return use if shape else use | Use.KEY  # a shape is suggested by the columns' types

    typed = {name: each.tree for name, each in user_sql.checked(spec.user_sql, "duckdb").items()}
    if not typed:
        return by_option
    query = typed.pop("query") if "query" in typed else user_sql.query(f"from {FILE_TABLE}", "duckdb").tree
    operands = list(typed.values())
    if query is None or None in operands:  # SQL that DuckDB knows and sqlglot does not
        named = set(map(folded, user_sql.columns_in(spec.user_sql)))
        return lambda name: by_option(name) | (UNKNOWN if folded(name) in named else Use.KEY)
    uses = Uses(FILE_TABLE, query, list(filter(None, operands)), by_option)

    def use_of(name: str) -> Use:
        """A column that --query makes into a basket or an item may be computed with there, so it is only a key."""
        use = uses.of(name)
        return use & ~Use.CODE | Use.KEY if Use.CODE in use and Use.CODE not in by_option(name) else use

    return use_of


def side_file_query(local: DuckDB, path: str, columns: Sequence[str], file: FileFormat, notes: list[str]) -> str:
    """A taxonomy or a table of labels, whose `columns` are codes."""
    reading = replace(_reading(file, notes), expected=columns, is_side=True)
    wanted = set(map(folded, columns))
    return read_table(local, path, reading, lambda name: Use.CODE if folded(name) in wanted else Use.NONE)
