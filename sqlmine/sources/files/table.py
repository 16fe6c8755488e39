"""Data files as one table: the scans of each format, with their columns named, matched and typed."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count, groupby
from pathlib import Path

import duckdb

from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.templates import render
from sqlmine.model.errors import InputError
from sqlmine.sources.files.column_types import typed_rows
from sqlmine.sources.files.column_uses import Use
from sqlmine.sources.files.folder_columns import files_lacking, with_folders
from sqlmine.sources.files.json_table import json_scans
from sqlmine.sources.files.parquet_table import parquet_scans
from sqlmine.sources.files.reading import DataFile, Field, Reading, Scan, column_name, folded
from sqlmine.sources.files.text_baskets import basket_lines, sequence_lines
from sqlmine.sources.files.text_columns import TextColumn
from sqlmine.sources.files.text_table import text_scans
from sqlmine.sources.files.unpacking import opened


def read_table(
    local: DuckDB, path: str, reading: Reading, uses_of: Callable[[list[str]], dict[str, Use]]
) -> tuple[str, dict[str, str]]:
    """A SELECT of the rows in file order, which has been checked against the whole of every file; and the name as
    written of each column that is numbered because another's differs only in case.

    `uses_of` says what the run does with the columns, which decides whether they are typed.
    """
    con, names = local.connection, _Names(reading)
    with opened(local, path, reading) as files:
        scans = [with_folders(con, scan, path, reading) for scan in _scans(con, files, reading)]
        named = [dict(zip(names.of(scan), scan.fields, strict=True)) for scan in scans]
        uses = uses_of(list(dict.fromkeys(chain(*named))))
        queries, texts = [], dict[str, TextColumn]()
        for scan, fields in zip(scans, named, strict=True):
            queries.append(render("sources/files/named", rows=scan.rows, fields=fields, nulls=reading.null_cells))
            for name, use in uses.items():
                if Use.NEEDED in use and len(files) > 1:
                    _require(con, scan, name, fields.get(name))
                if use and name in fields and fields[name].may_be:
                    texts.setdefault(name, TextColumn(name, use)).add(fields[name], scan)
        rows = render("sources/files/union", queries=queries)
        place = f" from {Path(path).name}" * reading.is_side
        return typed_rows(con, rows, list(texts.values()), reading.notes, place), names.written


def _require(con: duckdb.DuckDBPyConnection, scan: Scan, name: str, field: Field | None) -> None:
    for file in files_lacking(con, scan, field) if field else scan.files:
        raise InputError(
            f"{file.name} has no column {name!r}, or no value in it, so its rows would be lost. "
            "Give the column that name, or leave the file out."
        )


def read_baskets(local: DuckDB, path: str, reading: Reading, *, as_sequences: bool = False) -> str:
    """A SELECT of `items`, a list for each line that holds any, in file order. A list may hold empty strings."""
    with opened(local, path, reading) as files:
        if any(file.format in ("parquet", "json") for file in files):
            if as_sequences:
                raise InputError("--sequence-per-line reads a text file. For this one, use --entity and --time.")
            raise InputError(
                "--basket-per-line reads a text file. For a column of a Parquet or JSON file, use --item-list COL. "
                "For JSON that holds only lists, use --item-list json."
            )
        return sequence_lines(files, reading) if as_sequences else basket_lines(local.connection, files, reading)


def _scans(con: duckdb.DuckDBPyConnection, files: Sequence[DataFile], reading: Reading) -> Iterator[Scan]:
    for format, alike in groupby(files, lambda file: file.format):
        if format == "parquet":
            yield from parquet_scans(con, list(alike))
        elif format == "json":
            yield from json_scans(con, list(alike), reading)
        else:
            yield from text_scans(con, list(alike), reading)


class _Names:
    """Gives each column of each scan its name in the table. A repeated name is numbered, as in Item, Item_1."""

    def __init__(self, reading: Reading) -> None:
        self.written: dict[str, str] = {}
        self._expected = set(map(folded, reading.expected))
        self._namesakes: dict[str, dict[str, str]] = {}  # for a folded name, its columns and how each is written
        self._taken: set[str] = set()

    def of(self, scan: Scan) -> list[str]:
        written = [column_name(each.name, position) for position, each in enumerate(scan.fields)]
        names: dict[str, None] = {}
        for each in written:
            namesakes = self._namesakes.setdefault(folded(each), {})
            free = [name for name in namesakes if name not in names]
            same = [name for name in free if namesakes[name] == each]
            alike = same or [name for name in free if namesakes[name] not in written]
            names[alike[0] if alike else self._new(each, namesakes)] = None
        return list(names)

    def _new(self, written: str, namesakes: dict[str, str]) -> str:
        if written in namesakes.values() and folded(written) in self._expected:
            raise InputError(f"The header has more than one column {written!r}. Rename one of them.")
        numbered = (f"{written}_{copy}" if copy else written for copy in count())
        name = next(name for name in numbered if folded(name) not in self._taken)
        if name != written and written not in namesakes.values():
            self.written[name] = written
        self._taken.add(folded(name))
        namesakes[name] = written
        return name
