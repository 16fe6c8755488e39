"""A folder named store=north gives the column `store` to the files in it that lack one."""

import os
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

import duckdb

from sqlmine.db.templates import macro, render
from sqlmine.sources.files.reading import DataFile, Field, Reading, Scan, folded

_NULL_FOLDERS = ("NULL", "__HIVE_DEFAULT_PARTITION__")


def with_folders(con: duckdb.DuckDBPyConnection, scan: Scan, path: str, reading: Reading) -> Scan:
    fields = list(scan.fields)
    positions = {folded(each.name): position for position, each in enumerate(fields)}
    for name, values in _folder_values(scan, path, reading).items():
        if (position := positions.get(folded(name))) is None:
            fields.append(Field(name, _by_file(values), "anything", len(values) == len(scan.files)))
            continue
        own = fields[position]
        if values := {file.path: values[file.path] for file in files_lacking(con, scan, own) if file.path in values}:
            either = f"coalesce(cast({own.value} as varchar), {_by_file(values)})"
            fields[position] = replace(own, value=either, may_be=own.may_be or "anything")
    return scan if fields == scan.fields else replace(scan, fields=fields, may_have_markers=True)


def files_lacking(con: duckdb.DuckDBPyConnection, scan: Scan, field: Field) -> list[DataFile]:
    if field.is_in_every_file:
        return []
    lacking = set(con.execute(render("sources/files/files_lacking", rows=scan.rows, value=field.value)).fetchall())
    return [file for file in scan.files if (file.path,) in lacking]


def _folder_values(scan: Scan, path: str, reading: Reading) -> dict[str, dict[str, str]]:
    """For each column, its value for each file. The folders that `path` spells out count only if the user asks."""
    given = Path(os.path.expanduser(path)).absolute()
    spelled_out = (
        given.parts if given.exists() else list(takewhile(lambda part: not set(part) & set("*?["), given.parts))
    )
    expected = set(map(folded, reading.expected))
    values: dict[str, dict[str, str]] = {}
    for file in scan.files:
        for depth, folder in enumerate(Path(file.name).parent.parts):
            name, equals, value = map(unquote, folder.partition("="))
            if name and equals and (depth >= len(spelled_out) or folded(name) in expected):
                values.setdefault(name, {})[file.path] = "" if value in _NULL_FOLDERS else value
    return values


def _by_file(values: dict[str, str]) -> str:
    return macro("sources/files/macros", "by_file", paths=list(values), values=list(values.values()))
