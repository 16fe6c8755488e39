"""A file or a frame as the source: what the options say of it, and its rows as the view `data`.

The readers of files are slow to import, so they are imported only when a file is read.
"""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.runner import Runner
from sqlmine.model.errors import InputError
from sqlmine.model.formats import format_of, is_data_file
from sqlmine.model.specs import FileFormat, InputSpec, Shape
from sqlmine.model.words import flag
from sqlmine.sources import user_sql
from sqlmine.sources.files.paths import is_file, is_folder
from sqlmine.sources.files.reading import FILE_TABLE, Reading, character, folded
from sqlmine.sources.frames import frame_rows, is_frame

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
    return is_frame(database) or is_file(database, shape.per_line)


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
    paths += [database] if is_file(database, spec.shape.per_line) else []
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
    from sqlmine.sources.files.column_uses import column_uses
    from sqlmine.sources.files.table import read_baskets, read_table

    reading = replace(
        _reading(spec.file, runner.notes),
        delimiter=shape.separator if shape.basket_per_line else spec.file.delimiter,
        expected=[*spec.named_columns, *user_sql.columns_in(spec.user_sql)],
        rest=shape.item_list or shape.words,
        separator=character(shape.separator) or ",",
    )
    if shape.per_line:
        select, written_names = read_baskets(engine, database, reading, as_sequences=shape.sequence_per_line), {}
    else:
        select, written_names = read_table(engine, database, reading, partial(column_uses, spec))
    engine.create_view(FILE_TABLE, select, "The rows as given.")
    return written_names


def _reading(file: FileFormat, notes: list[str]) -> Reading:
    return Reading(file.delimiter, file.encoding, file.sheet, file.no_header, file.null, notes=notes)


def side_file_query(local: DuckDB, path: str, columns: Sequence[str], file: FileFormat, notes: list[str]) -> str:
    """A taxonomy or a table of labels, whose `columns` are codes."""
    from sqlmine.sources.files.column_uses import Use
    from sqlmine.sources.files.table import read_table

    reading = replace(_reading(file, notes), expected=columns, is_side=True)
    wanted = set(map(folded, columns))

    def uses_of(names: list[str]) -> dict[str, Use]:
        return {name: Use.CODE | Use.NEEDED if folded(name) in wanted else Use.NONE for name in names}

    return read_table(local, path, reading, uses_of)[0]
