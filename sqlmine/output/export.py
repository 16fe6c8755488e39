"""Writes a result table to a file or a stream. docs/formats.md describes the formats."""

import glob
import json
import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Literal

import duckdb
from duckdb import DuckDBPyConnection

from sqlmine.engines.spill import SpillFolder
from sqlmine.errors import InputError, RunError
from sqlmine.output.atomic import atomic_path
from sqlmine.output.pmml import pmml_queries
from sqlmine.quoting import literal
from sqlmine.templates import render

_RAW_LINES = "format csv, header false, quote '', escape '', compression none"
_TEXT_OPTIONS = {"csv": "format csv, header true, compression none", "jsonl": _RAW_LINES}
_FORMATS = ("csv", "jsonl", "parquet", "html", "pmml")
_PATTERN_FORMATS = ("html", "pmml")

# Text that a spreadsheet would run gains an apostrophe. So does such text behind apostrophes, to keep it reversible.
FORMULA = r"'*[-=+@\t\r]"


def check_output(path: Path, *, replace: bool, inputs: Sequence[str], kind: str) -> None:
    """Refuses, before any mining, a path that the result could not or must not be written to."""
    format = _format_of(path)
    if format in _PATTERN_FORMATS and kind not in ("rules", "itemsets"):
        raise InputError(f"A .{format} file holds rules or itemsets. Save this result as .csv, .jsonl or .parquet.")
    check_target(path, replace=replace, inputs=inputs)
    if format == "html":
        from sqlmine.output.report import require_plotting

        require_plotting()


def check_target(path: Path, *, replace: bool, inputs: Sequence[str]) -> None:
    try:
        _check_target(path, replace, inputs)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def export(
    con: DuckDBPyConnection, table: str, order: str, metadata: Mapping[str, Any], path: Path, *, replace: bool
) -> None:
    """Writes `table` to `path` in the format that its extension names, all or nothing."""
    format = _format_of(path)
    with _writing(str(path)), atomic_path(path, replace=replace) as temporary:
        if format == "html":
            from sqlmine.output.report import write_report

            write_report(con, table, dict(metadata), temporary)
        elif format == "pmml":
            with temporary.open("xb") as out:
                for query in pmml_queries(con, table, order, metadata):
                    _append(con, query, _RAW_LINES, out)
        else:
            parquet = f"format parquet, kv_metadata {{sqlmine: {literal(json.dumps(metadata))}}}"
            _copy(con, _rows_query(con, table, order, format), _TEXT_OPTIONS.get(format, parquet), temporary)


def stream(con: DuckDBPyConnection, table: str, order: str, format: Literal["csv", "jsonl"], out: BinaryIO) -> None:
    """Writes to `out` the bytes that `export` would put in a file."""
    with _writing("the output"):
        _append(con, _rows_query(con, table, order, format), _TEXT_OPTIONS[format], out)
        out.flush()


def _format_of(path: Path) -> str:
    format = path.suffix.lower().removeprefix(".")
    if format not in _FORMATS:
        raise InputError(f"Cannot tell the format of {path}. End its name in one of .{', .'.join(_FORMATS)}.")
    return format


def _check_target(path: Path, replace: bool, inputs: Sequence[str]) -> None:
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {folder}.")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise InputError(f"Cannot write {path}: the folder {folder} is not writable.")
    if not os.path.lexists(path):
        return
    if not path.is_file():
        raise InputError(f"Cannot write {path}: it exists, and is not a file.")
    if any(path.samefile(file) for name in inputs for file in _files_named(name)):
        raise InputError(f"{path} is an input of this run, and is never overwritten. Choose another name.")
    if not replace:
        raise InputError(f"{path} exists. Add --replace to overwrite it, or choose another name.")


def _files_named(name: str) -> Iterator[str]:
    name = os.path.expanduser(name)
    return filter(os.path.exists, [name, *glob.glob(name, recursive=True, include_hidden=True)])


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


def _rows_query(con: DuckDBPyConnection, table: str, order: str, format: str) -> str:
    relation = con.sql(f"select * from {table}")
    columns = [
        {"name": name, "type": type, "header": re.sub(f"^(?={FORMULA})", "'", name), "key": _json_text(name)}
        for name, type in zip(relation.columns, relation.types, strict=True)
    ]
    return render(f"export/{format}", table=table, order=order, columns=columns, formula=FORMULA)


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
