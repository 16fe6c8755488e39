"""Copies one sheet of a workbook to a CSV file, so that it is read by the same rules."""

import csv
import shlex
import zipfile
from collections.abc import Iterator
from datetime import timedelta
from itertools import dropwhile, islice
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sqlmine.errors import InputError, LimitError, nearest
from sqlmine.input.reading import Reading, folded
from sqlmine.input.text_layout import PEEKED_LINES

MOST_BYTES = 2 * 10**9
_WAY_OUT = "Delete what lies outside the table, or save the sheet as CSV."


def copy_sheet(name: str, path: str, copy: str, reading: Reading) -> None:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise LimitError(f"{name} would unpack to more than {MOST_BYTES / 10**9:g} GB. {_WAY_OUT}")
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            sheet = _chosen_sheet(name, workbook, reading)
    except BaseException as error:
        # Some damaged files make the library panic. That is no Exception, and its class cannot be imported.
        if not isinstance(error, CalamineError) and type(error).__name__ != "PanicException":
            raise
        if "limit exceeded" in str(error):
            raise LimitError(f"A sheet of {name} spans more than 100,000,000 cells. {_WAY_OUT}") from None
        raise InputError(f"Cannot read {name} as a workbook: {error}.") from None
    with open(copy, "w", encoding="utf-8", newline="") as text:
        csv.writer(text).writerows(_rows(sheet))


def _chosen_sheet(name: str, workbook: CalamineWorkbook, reading: Reading) -> CalamineSheet:
    """The one that is named; else the one that holds data. For a second table, one that has its columns."""
    listed = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    named = [each.name for each in listed if reading.sheet and folded(each.name) == folded(reading.sheet)]
    titles = [each.name for each in listed if each.visible == SheetVisibleEnum.Visible or each.name in named]
    if reading.sheet and not reading.is_side:
        if not named:
            known = [each.name for each in listed]
            raise InputError(f"--sheet: {name} has no sheet {reading.sheet!r}. {nearest(reading.sheet, known)}")
        titles = named
    sheets = [workbook.get_sheet_by_name(title, load_merged_cells=False) for title in titles]
    sheets = [sheet for sheet in sheets if sheet.height]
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
    return any(wanted <= {folded(str(cell)) for cell in row} for row in islice(_rows(sheet), PEEKED_LINES))


def _rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for row in dropwhile(lambda row: all(cell == "" for cell in row), rows):
        yield [cell if type(cell) is str else _spelled(cell) for cell in row]


def _spelled(cell: Any) -> Any:
    """A workbook holds every number as a double, so a whole one loses its .0. Dates and errors spell themselves."""
    if type(cell) is float:
        return int(cell) if cell.is_integer() and abs(cell) < 1e16 else cell
    if type(cell) is bool:
        return "TRUE" if cell else "FALSE"
    if type(cell) is timedelta:
        hours, rest = divmod(abs(cell), timedelta(hours=1))
        return f"{'-' * (cell.days < 0)}{hours:02}{str(rest)[1:]}"
    return cell
