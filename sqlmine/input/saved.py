"""Loads a result that was saved as CSV, JSON Lines or Parquet."""

import csv
import glob
import json
import re
from itertools import islice
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from sqlmine.errors import InputError
from sqlmine.input.saved_columns import COLUMNS_OF_RULES, NO_RESULT, kind_of, named_columns, typed
from sqlmine.output.export import FORMULA
from sqlmine.quoting import literal
from sqlmine.templates import render

NEWEST_FORMAT = 1

_JSON_ROLES = {"UBIGINT": "count", "BIGINT": "count", "HUGEINT": "count", "DOUBLE": "real", "BOOLEAN": "flag"}


def saved_query(con: DuckDBPyConnection, path: str) -> tuple[str, dict[str, Any] | None]:
    """A SELECT that loads the result saved at `path`, and the file's metadata if it has any."""
    file = Path(path).expanduser().absolute()
    try:
        file.open("rb").close()
        match file.suffix.lower():
            case ".parquet":
                return _parquet(con, file)
            case ".csv":
                return _csv(con, file), None
            case ".jsonl":
                return _jsonl(con, file), None
        raise ValueError("a saved result is a .csv, .jsonl or .parquet file")
    except (duckdb.InterruptException, duckdb.OutOfMemoryException):
        raise
    except UnicodeError as error:
        raise InputError(f"Cannot load {path}: it is not UTF-8 text. Save it as UTF-8.") from error
    except OSError as error:
        raise InputError(f"Cannot load {path}: {error.strerror}.") from error
    except (ValueError, csv.Error, duckdb.Error) as error:
        raise InputError(f"Cannot load {path}: {_cause(error)}.") from error


def _cause(error: Exception) -> str:
    """The error in one line, without DuckDB's advice on reader options that the user cannot set."""
    if "CSV Parser state machine" in str(error):
        return "it mixes two kinds of line end, or has a stray quote. Save it again as CSV"
    return re.split(r"\n\s*(?:\n|Possible)|\s+Try ", str(error))[0].replace("\n", ". ").rstrip(". ")


def _parquet(con: DuckDBPyConnection, file: Path) -> tuple[str, dict[str, Any] | None]:
    query = f"select * from read_parquet({literal(_pattern(file))}, hive_partitioning = false)"
    stored = "select decode(value) from parquet_kv_metadata(?) where key = 'sqlmine'"
    if found := con.execute(stored, [_pattern(file)]).fetchall():
        return query, _metadata(found[0][0])
    relation = con.sql(query)
    types = dict(zip(relation.columns, relation.types, strict=True))
    for column in named_columns(relation.columns):
        if column.role == "items" and types[column.header].id != "list":
            raise ValueError(f"the column {column.header!r} does not hold lists")
    return query, None


def _metadata(text: str) -> dict[str, Any]:
    try:
        metadata: dict[str, Any] = json.loads(text)
        is_newer = metadata["format"] > NEWEST_FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError("its sqlmine metadata is damaged") from error
    if is_newer:
        raise ValueError(f"it has format {metadata['format']}, from a newer sqlmine. Upgrade sqlmine to read it")
    return metadata


def _csv(con: DuckDBPyConnection, file: Path) -> str:
    skip, delimiter, headers = _csv_header(file)
    cells = render("saved/csv", file=_pattern(file), skip=skip, delimiter=delimiter, width=len(headers))
    columns = named_columns([re.sub(f"^'(?={FORMULA})", "", header) for header in headers])
    tidy = render("saved/tidy", cells=cells, columns=columns, formula=FORMULA, decimal_comma=delimiter == ";")
    return typed(con, tidy, columns)


def _csv_header(file: Path) -> tuple[int, str, list[str]]:
    """The number of rows above the row that names a result's columns, its delimiter, and its cells."""
    with file.open(encoding="utf-8-sig", newline="") as text:
        lines = list(islice(text, 20))
    for skip in range(len(lines)):
        for delimiter in ",;\t|":
            if kind_of(headers := next(csv.reader(lines[skip:], delimiter=delimiter))):
                return skip, delimiter, headers
    raise ValueError(NO_RESULT)


def _jsonl(con: DuckDBPyConnection, file: Path) -> str:
    lines = f"read_ndjson_objects({literal(_pattern(file))}, hive_partitioning = false)"
    [(shapes, text)] = con.execute(render("saved/structure", lines=lines)).fetchall()
    structure = json.loads(text) if shapes else dict.fromkeys(COLUMNS_OF_RULES, "NULL")
    if not isinstance(structure, dict):
        raise ValueError("not every line is a JSON object")
    roles = {key: "list" if isinstance(of, list) else _JSON_ROLES.get(str(of), "text") for key, of in structure.items()}
    columns = named_columns(list(structure), roles)
    pointers = ["/" + column.header.replace("~", "~0").replace("/", "~1") for column in columns]
    return typed(con, render("saved/jsonl", lines=lines, columns=columns, pointers=pointers), columns)


def _pattern(file: Path) -> str:
    """DuckDB reads every path as a glob."""
    return glob.escape(str(file))
