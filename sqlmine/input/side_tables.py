"""A second table beside the source: a taxonomy, labels or stored rules."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any

from sqlmine.checks import check_unpacked
from sqlmine.engines.base import Existing
from sqlmine.engines.duckdb import DuckDB
from sqlmine.errors import InputError
from sqlmine.input.files import is_folder
from sqlmine.input.frames import is_frame, scannable
from sqlmine.input.local import is_side_file, side_file_query
from sqlmine.input.sources import Source, check_side_tables, readable_columns
from sqlmine.input.tables import existing_table, find_table
from sqlmine.options import Options
from sqlmine.runner import Runner

FileReader = Callable[[DuckDB], str]


def side_source(
    runner: Runner, given: Any, read_file: FileReader, what: str = "the stored rules", used: Sequence[str] | None = None
) -> tuple[Source, Existing | None]:
    """A second table: one in the database, or a file or frame, which is copied to a server, and into its script."""
    engine, name, found = runner.engine, runner.name("side_table"), None
    earlier, denied = len(engine.script), list[str]()
    is_local = is_side_file(given) and not (engine.name == "spark" and is_folder(given))  # Spark reads folders itself
    if is_local and (os.path.exists(given) or not find_table(engine, given)[1]):
        if isinstance(engine, DuckDB):
            engine.create_view(name, read_file(engine), "A file.")
        else:
            with closing(DuckDB.open()) as local, local.errors():
                engine.upload(name, local.download(read_file(local)).read_all())
    elif isinstance(given, str):
        table, found = existing_table(engine, given)
        selected, denied = readable_columns(engine, table)
        engine.create_view(name, f"select {selected} from {table}", "A second table.")
    elif is_frame(given):
        with closing(DuckDB.open()) as local, local.errors():
            local.upload(name, scannable(given))
            engine.upload(name, local.download(f"select * from {name}").read_all())
    else:
        raise InputError(f"A second table is a name, a file or a data frame, not a {type(given).__name__}.")
    source, statements = Source(name, runner.columns(name), denied=denied), engine.script[earlier:]

    def check() -> None:
        check_unpacked(runner, given, statements)
        source.check_in_script(runner, what, used)

    if found or isinstance(engine, DuckDB):
        runner.pending_checks.append(check)
    return source, found


def lookup_source(runner: Runner, given: Any, columns: Sequence[str], options: Options, *, alone: bool) -> Source:
    """A taxonomy or a table of labels. Unless it is the one file, it shares only the main file's encoding."""

    def read(local: DuckDB) -> str:
        return side_file_query(local, given, columns, options, runner.notes, alone=alone)

    source, _ = side_source(runner, given, read, "the taxonomy or the labels", columns)
    if options.sql:
        check_side_tables(runner)
    return source
