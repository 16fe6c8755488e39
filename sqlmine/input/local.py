"""A file or a frame as the source: what the options say of it, and its rows as the view `data`."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from sqlmine import expressions
from sqlmine.engines.duckdb import DuckDB
from sqlmine.errors import InputError
from sqlmine.input.column_uses import UNKNOWN, Use, Uses
from sqlmine.input.file_table import read_baskets, read_table
from sqlmine.input.files import format_of, is_data_file, is_file, is_folder
from sqlmine.input.frames import frame_rows, is_frame
from sqlmine.input.reading import Reading, folded
from sqlmine.options import SHAPES, Options, flag
from sqlmine.runner import Runner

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


def check_file_options(database: Any, options: Options) -> None:
    for name in options.given.keys() & _FILE_OPTIONS:
        is_for_rules = name == "encoding" and is_side_file(options.rules) and _may_take(options.rules, name)
        if not (is_for_rules or _is_for_data(database, options, name)):
            raise InputError(f"{flag(name)} is for {_FILE_OPTIONS[name][0]}, and none is read here.")


def rules_encoding(database: Any, options: Options) -> str | None:
    """sqlmine saves results as UTF-8, so --encoding is for saved rules only if it can be for no other file."""
    return None if _is_for_data(database, options, "encoding") else options.encoding


def _is_for_data(database: Any, options: Options, option: str) -> bool:
    paths = [each for each in (options.taxonomy, options.labels) if is_side_file(each)]
    paths += [database] if is_file(database, options.basket_per_line) else []
    return any(_may_take(path, option) for path in paths)


def _may_take(path: str, option: str) -> bool:
    format = format_of(path) or "text"
    return is_folder(path) or format == "zip" or format in _FILE_OPTIONS[option][1]


def local_rows(runner: Runner, database: Any, options: Options) -> str:
    """A file or a frame, as the view `data` of the scratch database."""
    engine = runner.engine
    assert isinstance(engine, DuckDB)
    if is_frame(database):
        engine.create_view(FILE_TABLE, f"select * from {frame_rows(runner, database)}", "The rows as given.")
        return FILE_TABLE
    codes = [*options.basket, *options.item, *options.one_hot, options.item_list, options.words, options.label]
    reading = Reading(
        delimiter=options.separator if options.basket_per_line else options.delimiter,
        encoding=options.encoding,
        sheet=options.sheet,
        no_header=options.no_header,
        nulls=options.null,
        expected=[*filter(None, codes), *options.attributes, *options.by, *expressions.columns_in_sql(options)],
        rest=options.item_list or options.words,
        separator={"\\t": "\t", "tab": "\t"}.get(options.separator or "", options.separator or ","),
        notes=runner.notes,
        written_names=runner.written_names,
    )
    if options.basket_per_line:
        select = read_baskets(engine, database, reading)
    else:
        select = read_table(engine, database, reading, _uses(options, list(filter(None, codes))))
    engine.create_view(FILE_TABLE, select, "The rows as given.")
    return FILE_TABLE


def _uses(options: Options, codes: Sequence[str]) -> Callable[[str], Use]:
    """What the run does with each column of the file. `codes` are the baskets, items and labels."""
    coded, by, attributes = (set(map(folded, names)) for names in (codes, options.by, options.attributes))
    exact = {folded(name) for name, _, how in (each.rpartition("=") for each in options.bins) if folded(how) == "exact"}

    def by_option(name: str) -> Use:
        key = folded(name)
        under_star = key not in by and key not in map(folded, options.basket)
        use = Use.GROUP if key in by else Use.NONE
        if key in coded or ("*" in coded and under_star):
            use |= Use.CODE
        if key in attributes or ("*" in attributes and under_star):
            use |= Use.KEY if key in exact else Use.VALUE
        return use if options.given.keys() & SHAPES else use | Use.KEY  # a shape is suggested by the columns' types

    typed = sorted(options.given.keys() & {"where", "value"})
    if not (typed or options.query):
        return by_option
    query = expressions.query(options.query or f"from {FILE_TABLE}", "duckdb").tree
    operands = [expressions.expression(options.given[name], flag(name), "duckdb").tree for name in typed]
    if query is None or None in operands:  # SQL that DuckDB knows and sqlglot does not
        named = set(map(folded, expressions.columns_in_sql(options)))
        return lambda name: by_option(name) | (UNKNOWN if folded(name) in named else Use.KEY)
    uses = Uses(FILE_TABLE, query, list(filter(None, operands)), by_option)

    def use_of(name: str) -> Use:
        """A column that --query makes into a basket or an item may be computed with there, so it is only a key."""
        use = uses.of(name)
        return use & ~Use.CODE | Use.KEY if Use.CODE in use and Use.CODE not in by_option(name) else use

    return use_of


def side_file_query(
    local: DuckDB, path: str, columns: Sequence[str], options: Options, notes: list[str], *, alone: bool
) -> str:
    """A taxonomy or a table of labels, whose `columns` are codes."""
    reading = Reading(
        delimiter=options.delimiter if alone else None,
        encoding=options.encoding,
        sheet=options.sheet,
        no_header=options.no_header and (alone or all(name.startswith("column") for name in columns)),
        nulls=options.null,
        expected=columns,
        is_side=True,
        notes=notes,
    )
    wanted = set(map(folded, columns))
    return read_table(local, path, reading, lambda name: Use.CODE if folded(name) in wanted else Use.NONE)
