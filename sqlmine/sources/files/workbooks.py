"""Copies one sheet of a workbook to a CSV file, so that it is read by the same rules."""

import re
import shlex
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import dropwhile, islice
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotLoaded,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from sqlmine.model.errors import InputError, LimitError, nearest
from sqlmine.sources.files.reading import Reading, folded
from sqlmine.sources.files.text_layout import PEEKED_LINES

MOST_BYTES = 2 * 10**9
MOST_CELLS = 10**8  # the library's own limit for one sheet, which it checks before taking the memory
_WAY_OUT = "Delete what lies outside the table, or save the sheet as CSV."
_REPEATS = re.compile(rb"""number-(rows|columns)-repeated\s*=\s*["'](\d{1,18})""")
_SPANS_ROWS = re.compile(rb"""number-rows-spanned\s*=\s*["'](?!1["'])""")
_NEEDS_QUOTES = re.compile('[",\r\n]')
_MOST_REMEMBERED = 200_000

_Place = tuple[int, int]


def copy_sheet(name: str, path: str, copy: str, reading: Reading) -> None:
    merges = True
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise LimitError(f"{name} would unpack to more than {MOST_BYTES / 10**9:g} GB. {_WAY_OUT}")
            if "content.xml" in archive.namelist():
                _check_ods(name, archive.read("content.xml"), reading)
            merges = _mentions_merges(archive)
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            sheet = _chosen_sheet(name, workbook, reading, merges=merges)
    except BaseException as error:
        # Some damaged files make the library panic. That is no Exception, and its class cannot be imported.
        if not isinstance(error, CalamineError) and type(error).__name__ != "PanicException":
            raise
        if "limit exceeded" in str(error):
            raise _too_many_cells(name) from None
        raise InputError(f"Cannot read {name} as a workbook: {error}.") from None
    with open(copy, "w", encoding="utf-8", newline="") as text:
        text.writelines(_lines(sheet))


def _too_many_cells(name: str) -> LimitError:
    return LimitError(f"The sheets of {name} span more than {MOST_CELLS:,} cells. {_WAY_OUT}")


def _mentions_merges(archive: zipfile.ZipFile) -> bool:
    """Looking is quicker than the library's second parse. A merge has three such tags, so a cut one does no harm."""
    for member in archive.infolist():
        if member.filename.lower().startswith("xl/") and not member.flag_bits & 1:  # not encrypted
            with archive.open(member) as xml:
                while part := xml.read(1 << 20):
                    if b"mergeCell" in part:
                        return True
    return False


def _check_ods(name: str, content: bytes, reading: Reading) -> None:
    if _cells_in_ods(content) > MOST_CELLS:
        raise _too_many_cells(name)
    if _SPANS_ROWS.search(content):
        reading.notes.append(
            f"{name} has cells merged across rows, and only their first rows hold the value. "
            "Save it as .xlsx to have them filled down."
        )


def _cells_in_ods(content: bytes) -> int:
    """The library spells out the repeats of every sheet as it opens the file, so they are added up first."""
    cells = 0
    for sheet in re.split(rb"<table:table\s", content):
        rows = height = width = 0
        for row in sheet.split(b"<table:table-row")[1:]:
            rows += 1 + _repeats(row, b"rows")
            if (last := row.rfind(b"office:value-type")) >= 0:
                filled = row[: row.find(b">", last)]
                height, width = rows, max(width, filled.count(b"<table:table-cell") + _repeats(filled, b"columns"))
        cells += height * width
    return cells


def _repeats(xml: bytes, of: bytes) -> int:
    return sum(max(int(times) - 1, 0) for what, times in _REPEATS.findall(xml) if what == of)


def _chosen_sheet(name: str, workbook: CalamineWorkbook, reading: Reading, *, merges: bool) -> CalamineSheet:
    """The one that is named; else the one that holds data. For a second table, one that has its columns."""
    listed = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    named = [each.name for each in listed if reading.sheet and folded(each.name) == folded(reading.sheet)]
    titles = [each.name for each in listed if each.visible == SheetVisibleEnum.Visible or each.name in named]
    if reading.sheet and not reading.is_side:
        if not named:
            known = [each.name for each in listed]
            raise InputError(f"--sheet: {name} has no sheet {reading.sheet!r}. {nearest(reading.sheet, known)}")
        titles = named
    sheets = []
    for title in titles:
        if (loaded := workbook.get_sheet_by_name(title, load_merged_cells=merges)).height:
            sheets.append(loaded)
        if sum(sheet.height * sheet.width for sheet in sheets) > MOST_CELLS:
            raise _too_many_cells(name)
    if reading.is_side:
        sheets = [sheet for sheet in sheets if _has_columns(sheet, reading)] or sheets
        sheets = [sheet for sheet in sheets if sheet.name in named] or sheets
    if not sheets:
        raise InputError(f"The sheet {named[0]!r} of {name} is empty." if named else f"{name} is empty.")
    if len(sheets) > 1:
        choices = ", ".join(repr(sheet.name) for sheet in sheets)
        likely = shlex.quote(max(sheets, key=lambda sheet: (_has_columns(sheet, reading), sheet.height)).name)
        raise InputError(f"Several sheets of {name} hold data: {choices}. Name one, as in --sheet {likely}.")
    return sheets[0]


def _has_columns(sheet: CalamineSheet, reading: Reading) -> bool:
    wanted = set(map(folded, reading.expected))
    return any(wanted <= {folded(_spelled(cell)) for cell in row} for row in islice(_rows(sheet), PEEKED_LINES))


def _rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """Cells that are merged across rows give their value to each of them."""
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    with suppress(MergedCellsNotLoaded, MergedCellsNotSupported):
        if tall := [(first, last) for first, last in sheet.merged_cell_ranges if last[0] > first[0]]:
            rows = _filled_down(rows, tall, left=sheet.start[1] if sheet.start else 0)
    return dropwhile(lambda row: all(cell == "" for cell in row), rows)


def _filled_down(rows: Iterator[list[Any]], ranges: list[tuple[_Place, _Place]], left: int) -> Iterator[list[Any]]:
    """The library's rows start at the top of the sheet, but at the first column that is used."""
    starts = defaultdict(list)
    for (top, column), (bottom, _) in ranges:
        starts[top].append((column - left, bottom))
    merged: dict[int, tuple[Any, int]] = {}
    for number, row in enumerate(rows):
        merged |= {at: (row[at], bottom) for at, bottom in starts.get(number, ()) if 0 <= at < len(row)}
        for at, (cell, bottom) in merged.items():
            if number <= bottom:
                row[at] = cell
        yield row


def _lines(sheet: CalamineSheet) -> Iterator[str]:
    remembered = _CsvCells().__getitem__
    for row in _rows(sheet):
        try:
            yield ",".join(map(remembered, row)) + "\n"
        except TypeError:  # an error cannot be a key
            yield ",".join(map(_csv_cell, row)) + "\n"


class _CsvCells(dict[Any, str]):
    """Most cells recur, and spelling each anew would take longer than reading the workbook."""

    def __missing__(self, cell: Any) -> str:
        text = _csv_cell(cell)
        if len(self) < _MOST_REMEMBERED and cell not in (0, 1):  # as keys, 1 and TRUE are the same
            self[cell] = text
        return text


def _csv_cell(cell: Any) -> str:
    text = _spelled(cell)
    return '"' + text.replace('"', '""') + '"' if type(cell) is str and _NEEDS_QUOTES.search(text) else text


def _spelled(cell: Any) -> str:
    """A workbook holds every number as a double, so a whole one loses its .0. Dates and errors spell themselves."""
    if type(cell) is float:
        return str(int(cell) if cell.is_integer() and abs(cell) < 1e16 else cell)
    if type(cell) is bool:
        return "TRUE" if cell else "FALSE"
    if type(cell) is timedelta:
        hours, rest = divmod(abs(cell), timedelta(hours=1))
        return f"{'-' * (cell.days < 0)}{hours:02}{str(rest)[1:]}"
    return str(cell)
