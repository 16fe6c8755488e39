"""Parquet files as scans. Their values are taken as they are."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import duckdb

from sqlmine.db.quoting import quote
from sqlmine.db.templates import macro, render
from sqlmine.sources.files.reading import DataFile, Field, Scan, scan_arguments


def parquet_scans(con: duckdb.DuckDBPyConnection, files: Sequence[DataFile]) -> Iterator[Scan]:
    written = _written_names(con, files)
    for names, group in groupby(files, lambda file: written[file.path]):
        alike = list(group)
        rows = render("sources/files/parquet", **scan_arguments(alike))
        found = con.sql(rows)
        values = [
            macro("sources/files/macros", "without_json", value=quote(column), type=str(type))
            for column, type in zip(found.columns, found.types, strict=True)
        ]
        yield Scan(alike, rows, list(map(Field, names, values)), may_have_markers=False)


def _written_names(con: duckdb.DuckDBPyConnection, files: Sequence[DataFile]) -> dict[str, list[str]]:
    """The columns of each file. Its schema is a tree, listed depth first, and they are the children of the root."""
    schemas = con.execute(render("sources/files/parquet_schema", **scan_arguments(files))).fetchall()
    names: dict[str, list[str]] = {}
    for path, nodes in groupby(schemas, lambda node: node[0]):
        names[path], nested = [], 0
        for _, name, children in list(nodes)[1:]:
            names[path] += [] if nested else [name]
            nested += children - bool(nested)
    return names
