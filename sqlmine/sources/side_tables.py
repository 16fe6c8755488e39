"""A second table beside the source: a taxonomy, labels or stored rules."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from sqlmine.db.checks import check_unpacked
from sqlmine.db.connecting import scratch_duckdb
from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.engine import Existing
from sqlmine.db.runner import Runner
from sqlmine.model.errors import InputError
from sqlmine.model.specs import FileFormat
from sqlmine.sources.files.paths import is_folder
from sqlmine.sources.frames import is_frame, scannable
from sqlmine.sources.local import is_side_file, side_file_query
from sqlmine.sources.source import Source
from sqlmine.sources.tables import existing_table, find_table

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
            with scratch_duckdb() as local:
                engine.upload(name, local.download(read_file(local)).read_all())
    elif isinstance(given, str):
        table, found = existing_table(engine, given)
        selected, denied = engine.readable_columns(table)
        engine.create_view(name, f"select {selected} from {table}", "A second table.")
    elif is_frame(given):
        with scratch_duckdb() as local:
            local.upload(name, scannable(given))
            engine.upload(name, local.download(f"select * from {name}").read_all())
    else:
        raise InputError(f"A second table is a name, a file or a data frame, not a {type(given).__name__}.")
    source = Source(name, runner.columns(name), denied=denied)
    if engine.is_scripted and (found or isinstance(engine, DuckDB)):
        check_unpacked(runner, given, engine.script[earlier:])
        source = source.checked(runner, what, used)
    return source, found


def lookup_source(runner: Runner, given: Any, columns: Sequence[str], file: FileFormat, main: Source) -> Source:
    """A taxonomy or a table of labels. Beside a main file, it has its own delimiter and header."""
    if main.is_file:
        is_unnamed = all(name.startswith("column") for name in columns)
        file = replace(file, delimiter=None, no_header=file.no_header and is_unnamed)

    def read(local: DuckDB) -> str:
        return side_file_query(local, given, columns, file, runner.notes)

    return side_source(runner, given, read, "the taxonomy or the labels", columns)[0]
