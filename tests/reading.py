"""Writes files, and reads them as a run would."""

import re
import shlex
import zipfile
from contextlib import closing
from datetime import date

import pandas
import xlsxwriter
import xlwt

import sqlmine
from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.sources.files.column_uses import Use
from sqlmine.sources.files.reading import Reading, folded
from sqlmine.sources.files.table import read_baskets, read_table


def write(folder, content, name="data.csv"):
    (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return str(path)


def table(path, codes=(), unused=(), **reading):
    """The names and rows of a file, all of whose columns are computed with, but for these."""

    def use_of(name):
        is_code = "*" in codes or folded(name) in map(folded, codes)
        return Use.NONE if name in unused else Use.CODE if is_code else Use.VALUE

    with closing(DuckDB.open()) as local:
        select, _ = read_table(local, str(path), Reading(**reading), lambda names: {n: use_of(n) for n in names})
        result = local.connection.sql(select)
        return result.columns, result.fetchall()


def baskets(path, separator=None, **reading):
    with closing(DuckDB.open()) as local:
        rows = local.fetch(read_baskets(local, str(path), Reading(delimiter=separator, **reading)))
        return [[item for item in items if item] for (items,) in rows]


def workbook(path, **sheets):
    """Each sheet is a list of rows, whose cells are text, numbers, dates or None."""
    if path.suffix == ".ods":
        with pandas.ExcelWriter(path, engine="odf") as book:
            for name, rows in sheets.items():
                pandas.DataFrame(rows, dtype=object).to_excel(book, sheet_name=name, header=False, index=False)
    elif path.suffix == ".xls":
        book, dated = xlwt.Workbook(), xlwt.easyxf(num_format_str="yyyy-mm-dd")
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            for (row, column), cell in _cells(rows):
                sheet.write(row, column, cell, *[dated] * isinstance(cell, date))
        book.save(path)
    else:
        with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for place, cell in _cells(rows):
                    (sheet.write_string if isinstance(cell, str) else sheet.write)(*place, cell)
    return str(path)


def _cells(rows):
    return [((y, x), cell) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell is not None]


def archive(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return str(path)


def items(path, **options):
    """The count of each item."""
    return {row.items[0]: row.count for row in sqlmine.itemsets(str(path), min_count=1, max_len=1, **options)}


def notes(path, **options):
    return " ".join(sqlmine.itemsets(str(path), min_count=1, max_len=1, **options).summary.notes)


def advice(message, option):
    """The value that a message suggests for an option, as a shell would pass it."""
    [word] = re.findall(rf"""--{option} ((?:'[^']*'|"[^"]*"|[\w/-])+)""", str(message))[:1]
    return {option: shlex.split(word)[0]}
