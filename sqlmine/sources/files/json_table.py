"""JSON files as scans. DuckDB's own typing is not used: it takes "1-2-3" for a date, and rounds long numbers."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

import duckdb

from sqlmine.db.quoting import literal, quote
from sqlmine.db.templates import macro, render
from sqlmine.model.errors import InputError
from sqlmine.model.formats import is_gzip
from sqlmine.sources.files.reading import DataFile, Field, Reading, Scan, plain_spaces, scan_arguments

#: As DuckDB's json_structure gives it: a type's name, a list of one structure, or a dict of them.
Structure = Any
#: The way to a value: keys, and None for the elements of a list.
Path = tuple[str | None, ...]

NUMBER_TYPES = {"UBIGINT": "bigint", "BIGINT": "bigint", "HUGEINT": "bigint", "DOUBLE": "double"}


def json_scans(con: duckdb.DuckDBPyConnection, files: Sequence[DataFile], reading: Reading) -> Iterator[Scan]:
    for _, group in groupby(files, lambda file: is_gzip(file.path)):
        alike = list(group)
        records = records_of(alike)
        structure = structure_of(con, records)
        if _is_from_pandas(structure) and len(con.sql(records).limit(2)) == len(alike[:2]):
            raise InputError(
                f"{alike[0].name} holds a whole table in one record, as pandas writes it by default. "
                'Save it with to_json(orient="records").'
            )
        keys = structure if isinstance(structure, dict) else {"json": structure}
        rows = cells_of(records, list(keys) if keys is structure else None)
        cells = {f"cell_{position}": each for position, each in enumerate(keys.values())}
        inexact = _inexact_numbers(con, rows, cells)
        fields = [_field(key, cell, cells[cell], inexact, reading) for key, cell in zip(keys, cells, strict=True)]
        yield Scan(alike, rows, [replace(each, is_in_every_file=False) for each in fields])


def _is_from_pandas(structure: Structure) -> bool:
    """Whether it has records that are all under the numbers of rows, or whose keys all are."""
    if not (isinstance(structure, dict) and structure and all(isinstance(each, dict) for each in structure.values())):
        return False
    return "".join(structure).isdigit() or all("".join(each).isdigit() for each in structure.values())


def records_of(files: Sequence[DataFile]) -> str:
    return render("sources/files/json_records", **scan_arguments(files))


def structure_of(con: duckdb.DuckDBPyConnection, records: str) -> Structure:
    """None if there is no record."""
    [(text,)] = con.execute(render("sources/files/json_structure", records=records)).fetchall()
    return text and json.loads(text)


def cells_of(records: str, keys: Sequence[str] | None) -> str:
    """A SELECT of cell_0, cell_1, …: the text under each key, or else the whole record."""
    pointers = ["$"] if keys is None else ["/" + key.replace("~", "~0").replace("/", "~1") for key in keys]
    return render("sources/files/json_cells", records=records, pointers=pointers)


def _field(key: str, cell: str, structure: Structure, inexact: set[Path], reading: Reading) -> Field:
    name, text = plain_spaces(key), macro("sources/files/macros", "plain_spaces", text=cell)
    types = _types(structure, (cell,), inexact)
    if not isinstance(types, str):
        return Field(name, f"from_json({text}, {literal(json.dumps(types))})")
    if types == "varchar":
        return Field(name, text, "dates" if structure == "VARCHAR" else "anything")
    return Field(
        name, f"cast({macro('sources/files/macros', 'unless', text=cell, nulls=reading.null_cells)} as {types})"
    )


def _is_struct(structure: Structure) -> bool:
    """The keys of a struct are not empty, and differ in more than case."""
    return isinstance(structure, dict) and len({key.lower() for key in structure if key}) == len(structure)


def _types(structure: Structure, path: Path, inexact: set[Path]) -> Structure:
    """Numbers and booleans keep their type. All else is text."""
    if isinstance(structure, list):
        return [_types(structure[0], (*path, None), inexact)]
    if _is_struct(structure):
        return {key: _types(each, (*path, key), inexact) for key, each in structure.items()}
    return "varchar" if path in inexact else (NUMBER_TYPES | {"BOOLEAN": "boolean"}).get(str(structure), "varchar")


def _numbers(structure: Structure, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(structure, list):
        yield from _numbers(structure[0], (*path, None))
    elif _is_struct(structure):
        for key, each in structure.items():
            yield from _numbers(each, (*path, key))
    elif str(structure) in NUMBER_TYPES:
        yield path, NUMBER_TYPES[structure]


def _inexact_numbers(con: duckdb.DuckDBPyConnection, rows: str, cells: dict[str, Structure]) -> set[Path]:
    """Where a number stands that its type would not hold. In a column, NaN counts as such: it is a marker."""
    numbers = dict(found for cell, structure in cells.items() for found in _numbers(structure, (cell,)))
    if not numbers:
        return set()
    lists = [(_texts_at(path), type, len(path) == 1) for path, type in numbers.items()]
    [flags] = con.execute(render("sources/files/json_inexact", rows=rows, lists=lists)).fetchall()
    return {path for path, is_inexact in zip(numbers, flags, strict=True) if is_inexact}


def _texts_at(path: Path) -> str:
    """An expression for the list of the values at a path."""
    cell, *steps = path
    if not steps:
        return f"[{cell}]"
    only_this: Structure = "varchar"
    for step in reversed(steps):
        only_this = [only_this] if step is None else {step: only_this}
    texts = f"[from_json({cell}, {literal(json.dumps(only_this))})]"
    for step in steps:
        texts = f"flatten({texts})" if step is None else f"list_transform({texts}, lambda it: it.{quote(step)})"
    return texts
