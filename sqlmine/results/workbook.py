"""A flat result as an Excel workbook, with a second sheet that says what was mined."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from sqlmine.db.duckdb.spill import SpillFolder
from sqlmine.db.engine import kind_of
from sqlmine.db.templates import render
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import ITEM_LISTS, P_VALUES, SEQUENCES, VALUES, labels_of
from sqlmine.model.words import flag
from sqlmine.results.flat import list_of
from sqlmine.results.metadata import Metadata, key_count
from sqlmine.results.numbers import is_share

RESULT_SHEET, ABOUT_SHEET = "Result", "About"
#: A sheet cannot tell empty text from NULL. So text that is empty, or only of this invisible mark, gains one.
EMPTY = "\u2060"
MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS = 1_048_575, 16_384, 32_767

_RECORD = "For sqlmine"
_WAY_OUT = "save it as .csv or .parquet"
_FACTS = {"kind": "Result", "source": "Source", "baskets": "Baskets", "items": "Items", "min_count": "Minimum count"}
_TIME_FORMATS = {"date": "yyyy-mm-dd", "timestamp": "yyyy-mm-dd hh:mm:ss"}
_NARROWEST, _WIDEST, _FILTER_BUTTON = 11, 60, 4


@dataclass(frozen=True)
class _Column:
    """`is_data`: it holds the user's own values, such as groups or items. `is_list`: it holds the text of a list."""

    name: str
    type: Any
    is_data: bool
    is_list: bool

    @property
    def is_whole(self) -> bool:
        return kind_of(self.type.id) == "integer"

    @property
    def number_format(self) -> str:
        if self.type.id == "varchar":
            return "@"
        if self.type.id in _TIME_FORMATS:
            return _TIME_FORMATS[self.type.id]
        if self.is_data or self.type.id == "boolean":
            return "0" if self.is_whole else "General"
        if self.is_whole:
            return "#,##0"
        if self.name in (*VALUES, "expected_count", "z"):
            return "#,##0.00"
        if self.name in P_VALUES:
            return "0.00E+00"
        return "0.00#%" if is_share(self.name) else "#,##0.000"


class _Exact(float):
    """XlsxWriter formats a number with 16 digits, and a double can need 17."""

    def __format__(self, _: str) -> str:
        return repr(self)


def check_fits(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(
            f"The result has {rows:,} rows, and a sheet holds {MOST_ROWS:,}. Ask for fewer rows, or {_WAY_OUT}."
        )
    if columns > MOST_COLUMNS:
        raise InputError(f"The result has {columns:,} columns, and a sheet holds {MOST_COLUMNS:,}, so {_WAY_OUT}.")


def write_workbook(con: DuckDBPyConnection, table: str, metadata: Metadata, path: Path) -> None:
    """`table` is flat, and in order."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    columns = _columns(con, table, metadata)
    [(rows, *lengths)] = con.execute(render("results/export/xlsx_lengths", table=table, columns=columns)).fetchall()
    check_fits(rows, len(columns))
    for column, length in zip(columns, lengths, strict=True):
        if length > MOST_CHARACTERS:
            raise InputError(
                f"The result's column {column.name!r} holds a text of {length:,} characters, "
                f"and a cell holds {MOST_CHARACTERS:,}, so {_WAY_OUT}."
            )
    folder = SpillFolder()
    try:
        book = Workbook(path, {"constant_memory": True, "use_zip64": True, "tmpdir": str(folder.path)})
        sheet = _result_sheet(book, columns, lengths, rows)
        _fill(sheet, con.execute(render("results/export/xlsx", table=table, order=(), columns=columns, empty=EMPTY)))
        _about_sheet(book, metadata, columns)
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None
    finally:
        folder.remove()


def _columns(con: DuckDBPyConnection, table: str, metadata: Metadata) -> list[_Column]:
    relation = con.sql(f"select * from {table}")
    names, keys = relation.columns, key_count(relation.columns, metadata)
    lists = [*ITEM_LISTS, *map(labels_of, ITEM_LISTS)]
    return [
        _Column(
            name,
            type,
            is_data=place < keys or name == "item" or bool(list_of(name, names)),
            is_list=place >= keys and name in lists and type.id == "varchar",
        )
        for place, (name, type) in enumerate(zip(names, relation.types, strict=True))
    ]


def _result_sheet(book: Any, columns: Sequence[_Column], lengths: Sequence[int], rows: int) -> Any:
    sheet, header = book.add_worksheet(RESULT_SHEET), book.add_format({"bold": True, "bottom": 1, "num_format": "@"})
    for place, (column, length) in enumerate(zip(columns, lengths, strict=True)):
        width = max(_NARROWEST, len(column.name) + _FILTER_BUTTON, length * 4 // 3 + 1)  # with room for commas
        sheet.set_column(place, place, min(width, _WIDEST), book.add_format({"num_format": column.number_format}))
        sheet.write_string(0, place, column.name, header)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, rows, len(columns) - 1)
    return sheet


def _fill(sheet: Any, cells: DuckDBPyConnection) -> None:
    """Text goes in by `write_string`, which never takes it for a formula, a link or a number."""
    rows = (row for batch in iter(lambda: cells.fetchmany(2048), []) for row in batch)
    for line, row in enumerate(rows, 1):
        for place, (number, text) in enumerate(zip(row[::2], row[1::2], strict=True)):
            if text is not None:
                sheet.write_string(line, place, text)
            elif isinstance(number, bool):
                sheet.write_boolean(line, place, number)
            elif number is not None:
                sheet.write_number(line, place, _Exact(number))


def _about_sheet(book: Any, metadata: Metadata, columns: Sequence[_Column]) -> None:
    sheet = book.add_worksheet(ABOUT_SHEET)
    sheet.set_column(0, 0, 26, book.add_format({"bold": True}))
    sheet.set_column(1, 1, 100, book.add_format({"align": "left", "num_format": "@"}))
    record = json.dumps({"metadata": metadata, "types": {column.name: str(column.type) for column in columns}})
    parts = [(_RECORD, record[at : at + MOST_CHARACTERS]) for at in range(0, len(record), MOST_CHARACTERS)]
    for line, (name, text) in enumerate([*_facts(metadata), *parts]):
        sheet.write_string(line, 0, name)
        sheet.write_string(line, 1, text)


def _facts(metadata: Metadata) -> Iterator[tuple[str, str]]:
    facts = _FACTS | {"baskets": "Entities"} if metadata.get("kind") == SEQUENCES.name else _FACTS
    for key, name in facts.items():
        if (value := metadata.get(key)) is not None:
            yield name, f"{value:,}" if isinstance(value, int) else str(value)
    for name, value in metadata.get("options", {}).items():
        for each in value if isinstance(value, list) else [value]:
            yield flag(name), "yes" if each is True else "a data frame" if each is None else str(each)
    for each in metadata.get("ranges", []):
        yield "Range", each["name"]
    yield ("Mined by", f"sqlmine {metadata['version']}") if metadata else ("Source", "unknown")


def record_in(path: str) -> str:
    """What sqlmine wrote for itself in a workbook: JSON, with the `metadata` and the columns' `types`. Or nothing."""
    from python_calamine import CalamineWorkbook

    with CalamineWorkbook.from_path(path) as book:
        if ABOUT_SHEET not in book.sheet_names:
            return ""
        rows = book.get_sheet_by_name(ABOUT_SHEET, load_merged_cells=False).to_python()
    return "".join(str(row[1]) for row in rows if len(row) > 1 and row[0] == _RECORD)
