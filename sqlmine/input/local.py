"""A file or a frame as the source: what the options say of it, and its rows as the view `data`."""

import re
from collections.abc import Sequence
from typing import Any

from sqlmine.engines.duckdb import DuckDB
from sqlmine.errors import InputError
from sqlmine.expressions import columns_in_sql
from sqlmine.input import files
from sqlmine.input.files import is_file
from sqlmine.input.frames import frame_rows, is_frame
from sqlmine.options import Options, flag
from sqlmine.runner import Runner

FILE_TABLE = "data"
_NOT_DELIMITED = re.compile(r"\.(parquet|(nd)?jsonl?)(\.gz)?$", re.IGNORECASE)


def check_file_options(database: Any, options: Options) -> None:
    paths = [each for each in (options.taxonomy, options.labels) if is_side_file(each)]
    paths += [database] if is_file(database, options.basket_per_line) else []
    if all(_NOT_DELIMITED.search(path) for path in paths) and not options.basket_per_line:
        for name in options.given.keys() & {"delimiter", "encoding", "no_header"}:
            raise InputError(f"{flag(name)} is for text files, and none is read here.")


def local_rows(runner: Runner, database: Any, options: Options) -> str:
    """A file or a frame, as the view `data` of the scratch database."""
    engine = runner.engine
    assert isinstance(engine, DuckDB)
    if is_frame(database):
        select = f"select * from {frame_rows(runner, database)}"
    elif options.basket_per_line:
        select = files.basket_lines_query(
            engine.connection, database, separator=options.separator, encoding=options.encoding
        )
    else:
        text = [*options.basket, *options.item, *options.one_hot, options.item_list, options.words, options.label]
        select = files.file_query(
            engine.connection,
            database,
            delimiter=options.delimiter,
            encoding=options.encoding,
            no_header=options.no_header,
            text_columns=list(filter(None, text)),
            expected=[*filter(None, text), *options.attributes, *options.by, *columns_in_sql(options)],
            whole_cell=bool(options.item_list or options.words),
        )
    engine.create_view(FILE_TABLE, select, "The rows as given.")
    return FILE_TABLE


def is_side_file(value: Any) -> bool:
    return isinstance(value, str) and files.is_data_file(value)


def side_file_query(
    local: DuckDB, path: str, columns: Sequence[str], options: Options, notes: list[str], *, alone: bool
) -> str:
    return files.file_query(
        local.connection,
        path,
        delimiter=options.delimiter if alone else None,
        encoding=options.encoding,
        no_header=options.no_header and (alone or all(name.startswith("column") for name in columns)),
        text_columns=["*"],
        expected=columns,
    )
