"""Writes a result table to a file or a stream. docs/formats.md describes the formats."""

import json
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Literal

import duckdb
from duckdb import DuckDBPyConnection

from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.duckdb.spill import SpillFolder
from sqlmine.db.quoting import literal
from sqlmine.db.runner import Runner
from sqlmine.db.templates import render
from sqlmine.model.errors import RunError
from sqlmine.model.kinds import Order
from sqlmine.results import formulas
from sqlmine.results.atomic import atomic_path
from sqlmine.results.flat import flatten
from sqlmine.results.metadata import in_layout
from sqlmine.results.paths import PATTERN_FORMATS, format_of
from sqlmine.results.pmml import pmml_queries
from sqlmine.results.workbook import write_workbook

_RAW_LINES = "format csv, header false, quote '', escape '', compression none"
_TEXT_OPTIONS = {"csv": "format csv, header true, compression none", "jsonl": _RAW_LINES}


def export(
    con: DuckDBPyConnection,
    table: str,
    order: Order,
    metadata: Mapping[str, Any],
    path: Path,
    *,
    replace: bool,
    flat: bool = False,
) -> None:
    """Writes `table` to `path` in the format that its extension names, all or nothing.

    A workbook is always flat. A report and a model are made of the lists, so `flat` does not change them.
    """
    format = format_of(path)
    flat = format == "xlsx" or (flat and format not in PATTERN_FORMATS)
    metadata = in_layout(metadata, flat=flat)
    if flat:
        table, order = flat_table(con, table, order, metadata), ()
    with _writing(str(path)), atomic_path(path, replace=replace) as temporary:
        if format == "html":
            from sqlmine.results.report import write_report

            write_report(con, table, dict(metadata), temporary)
        elif format == "pmml":
            with temporary.open("xb") as out:
                for query in pmml_queries(con, table, order, metadata):
                    _append(con, query, _RAW_LINES, out)
        elif format == "xlsx":
            write_workbook(con, table, metadata, temporary)
        else:
            parquet = f"format parquet, kv_metadata {{sqlmine: {literal(json.dumps(metadata))}}}"
            _copy(con, _rows_query(con, table, order, format), _TEXT_OPTIONS.get(format, parquet), temporary)


def flat_table(con: DuckDBPyConnection, table: str, order: Order, metadata: Mapping[str, Any]) -> str:
    """A subquery of the flat rows, in order."""
    return f"({flatten(Runner(DuckDB(con)), table, metadata).select(order).select})"


def stream(con: DuckDBPyConnection, table: str, order: Order, format: Literal["csv", "jsonl"], out: BinaryIO) -> None:
    """Writes to `out` the bytes that `export` would put in a file."""
    with _writing("the output"):
        _append(con, _rows_query(con, table, order, format), _TEXT_OPTIONS[format], out)
        out.flush()


def _copy(con: DuckDBPyConnection, query: str, options: str, path: Path) -> None:
    con.execute(f"copy (\n{query}\n) to {literal(str(path))} ({options}, use_tmp_file false)")


def _append(con: DuckDBPyConnection, query: str, options: str, out: BinaryIO) -> None:
    """COPY writes only whole files, so the rows pass through one. After a kill, the next run removes it."""
    folder = SpillFolder()
    try:
        _copy(con, query, options, spool := folder.path / "rows")
        with spool.open("rb") as rows:
            shutil.copyfileobj(rows, out)
    finally:
        folder.remove()


def _rows_query(con: DuckDBPyConnection, table: str, order: Order, format: str) -> str:
    relation = con.sql(f"select * from {table}")
    columns = [
        {"name": name, "type": type, "header": formulas.guarded(name), "key": _json_text(name)}
        for name, type in zip(relation.columns, relation.types, strict=True)
    ]
    return render(f"results/export/{format}", table=table, order=order, columns=columns, formulas=formulas)


def _json_text(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


@contextmanager
def _writing(what: str) -> Iterator[None]:
    try:
        yield
    except (BrokenPipeError, duckdb.InterruptException):
        raise
    except OSError as error:
        raise RunError(f"Could not write {what}: {error.strerror or error}.") from error
    except duckdb.Error as error:
        raise RunError(f"Could not write {what}: {_cause(error)}") from error


def _cause(error: duckdb.Error) -> str:
    """The system's own words for a failed write, without DuckDB's wrapping and the temporary file's name."""
    line = str(error).partition("\n")[0]
    reason = re.search(r'file \\?".*?": ([^"]+)', line)
    return f"{reason[1]}." if reason else line
