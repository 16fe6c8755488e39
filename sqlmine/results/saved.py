"""Loads a result that was saved to a file."""

import json
from dataclasses import replace
from typing import Any

from duckdb import DuckDBPyConnection

from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.templates import render
from sqlmine.model.errors import InputError
from sqlmine.model.formats import format_of
from sqlmine.results.formulas import unguarded, unguarded_sql
from sqlmine.results.metadata import check_format, metadata_in
from sqlmine.results.saved_columns import COLUMNS_OF_RULES, OWN_COLUMNS, NoResult, named_columns, typed
from sqlmine.results.workbook import EMPTY, RESULT_SHEET, record_in
from sqlmine.sources.files.json_table import NUMBER_TYPES, cells_of, records_of, structure_of
from sqlmine.sources.files.reading import DataFile, Reading, scan_arguments
from sqlmine.sources.files.text_table import exact_cells
from sqlmine.sources.files.unpacking import opened

_DAMAGED = "its sqlmine metadata is damaged"
_JSON_ROLES = dict.fromkeys(NUMBER_TYPES, "count") | {"DOUBLE": "real", "BOOLEAN": "flag"}


def saved_query(local: DuckDB, path: str, encoding: str | None = None) -> tuple[str, dict[str, Any] | None]:
    """A SELECT that loads the result saved at `path`, and the file's metadata if it has any."""
    con, reading = local.connection, Reading(encoding=encoding, expected=OWN_COLUMNS, exact=True)
    choosing_sheet = replace(reading, is_side=True, sheet=RESULT_SHEET, expected=("count", "support"))
    try:
        with opened(local, path, choosing_sheet) as (file, *others):
            if others:
                raise NoResult("a saved result is one file, and this names several")
            if file.format == "parquet":
                return _parquet(con, file)
            if format_of(file.name) == "workbook" and (record := record_in(file.name)):
                return _workbook(con, file, reading, record)
            return _json(con, file) if file.format == "json" else _text(con, file, reading), None
    except NoResult as error:
        raise InputError(f"Cannot load {path}: {error}.") from error


def _parquet(con: DuckDBPyConnection, file: DataFile) -> tuple[str, dict[str, Any] | None]:
    query = render("results/saved/parquet", rows=render("sources/files/parquet", **scan_arguments([file])))
    if found := con.execute(render("results/saved/metadata", **scan_arguments([file]))).fetchall():
        return query, _checked(found[0][0], file)
    relation = con.sql(query)
    types = dict(zip(relation.columns, relation.types, strict=True))
    for column in named_columns(relation.columns):
        if column.role == "items" and types[column.header].id != "list":
            raise NoResult(f"the column {column.header!r} does not hold lists")
    return query, None


def _checked(text: str, file: DataFile) -> dict[str, Any]:
    if not (metadata := metadata_in(text)):
        raise NoResult(_DAMAGED)
    check_format(metadata, file.name)
    return metadata


def _workbook(con: DuckDBPyConnection, file: DataFile, reading: Reading, record: str) -> tuple[str, dict[str, Any]]:
    """One that sqlmine wrote. Its cells need no guard against formulas, and it records their types."""
    try:
        found = json.loads(record)
        types = {name: str(con.sqltype(type)) for name, type in found["types"].items()}
        metadata = _checked(json.dumps(found["metadata"]), file) if found["metadata"] else {}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise NoResult(_DAMAGED) from error
    batch, cells = exact_cells(file, reading)
    columns = named_columns(batch.layout.header)
    unmarked = render("results/saved/workbook", cells=cells, columns=columns, empty=EMPTY)
    return typed(con, unmarked, columns, types), metadata


def _text(con: DuckDBPyConnection, file: DataFile, reading: Reading) -> str:
    batch, cells = exact_cells(file, reading)
    columns = named_columns(list(map(unguarded, batch.layout.header)))
    decimal_comma = batch.layout.delimiter == ";"
    tidy = render(
        "results/saved/tidy", cells=cells, columns=columns, unguarded=unguarded_sql, decimal_comma=decimal_comma
    )
    return typed(con, tidy, columns)


def _json(con: DuckDBPyConnection, file: DataFile) -> str:
    records = records_of([file])
    structure = structure_of(con, records) or dict.fromkeys(COLUMNS_OF_RULES, "NULL")
    if not isinstance(structure, dict):
        raise NoResult("not every line is a JSON object")
    roles = {key: "list" if isinstance(of, list) else _JSON_ROLES.get(str(of), "text") for key, of in structure.items()}
    columns = named_columns(list(structure), roles)
    texts = {
        each.header: "varchar" for each in columns if each.role == "member" and structure[each.header] == "VARCHAR"
    }
    cells = render("results/saved/json", cells=cells_of(records, list(structure)), columns=columns)
    return typed(con, cells, columns, texts, is_json=True)
