"""Delimited text files as scans.

DuckDB's strict CSV reader does the reading. It refuses mixed line ends and spaces before a quote, and its lenient mode
drops cells without a word, so such a file is split line by line instead.
"""

import shlex
from collections.abc import Iterator, Sequence

import duckdb

from sqlmine.db.templates import macro, render
from sqlmine.model.errors import InputError
from sqlmine.sources.files.reading import DataFile, Field, Reading, Scan, folded, plain_spaces
from sqlmine.sources.files.text_layout import NO_DELIMITER, filled_width, table_layout
from sqlmine.sources.files.text_scan import Batch, batches_of

MIXED_LINE_ENDS = "it mixes line ends (LF, CRLF, CR), and a quote is open at the end of a line. Save it again."
TOO_MANY_CELLS = "Expected Number of Columns"  # in DuckDB's words

# A SELECT of cell_0, cell_1, …, and whether each of those columns holds a value.
_Cells = tuple[str, list[bool]]


def text_scans(con: duckdb.DuckDBPyConnection, files: Sequence[DataFile], reading: Reading) -> Iterator[Scan]:
    for batch in batches_of(files, [table_layout(file, reading) for file in files]):
        yield _scan(con, batch, reading)


def exact_cells(file: DataFile, reading: Reading) -> tuple[Batch, str]:
    """A SELECT of cell_0, cell_1, … as they are. Only a bare empty cell is NULL, and a short row is an error."""
    batch = Batch([file], table_layout(file, reading))
    width = len(batch.layout.header)
    cells = batch.render("cells", width=width, multiline=False, exact=True)
    return batch, batch.render("filled_rows", cells=cells, width=width)


def last_column_advice(header: Sequence[str]) -> str:
    """For a file with rows that are longer than its header."""
    if not (names := [shlex.quote(name) for name in header if name]):
        return ""
    basket = f"--basket {names[0]} " * (len(names) > 1)
    return f"\nIf the rest of each row is its items, give {basket}--item-list {names[-1]}"


def _scan(con: duckdb.DuckDBPyConnection, batch: Batch, reading: Reading) -> Scan:
    header, survey = batch.layout.header, batch.survey(con, reading.notes)
    width = len(header) or con.sql(batch.render("widest_line", split_lines=batch.split_lines())).fetchall()[0][0]
    multiline = survey.has_loose_quote and _is_multiline(con, batch)
    padded, named = survey.is_padded or multiline, filled_width(header)
    takes_rest = bool(named and reading.rest and folded(header[named - 1]) == folded(reading.rest)) and not multiline

    found = _csv_cells(con, batch, width, padded=padded, multiline=multiline, takes_rest=takes_rest)
    if not found or (takes_rest and any(found[1][named:])):
        found = _line_cells(con, batch, named or width, reading.separator if takes_rest else None)
    cells, filled = found
    width = named or max(filled_width(filled), 1)
    if any(filled[width:]):
        advice = last_column_advice(header)
        raise InputError(f"In {batch}, a row has more cells than the header has names. Name or quote them.{advice}")
    if survey.has_blank_row or padded or width == 1:
        cells = batch.render("filled_rows", cells=cells, width=width)
    fields = [
        Field(
            plain_spaces(name),
            macro("sources/files/macros", "cell", text=f"cell_{position}", padded=padded),
            "anything",
        )
        for position, name in enumerate(header[:width] or [""] * width)
    ]
    return Scan(batch.files, cells, fields, survey.has_marker, points_may_group=batch.layout.delimiter == ";")


def _is_multiline(con: duckdb.DuckDBPyConnection, batch: Batch) -> bool:
    """Whether a quoted cell spans lines. DuckDB's serial reader would not report one that is never closed."""
    cell = batch.open_quote(con)
    if cell is None:
        return False
    if len(batch.layout.line_ends) > 1:
        raise InputError(f"Cannot read {batch}: {MIXED_LINE_ENDS}")
    if con.sql(batch.render("quote_count", lines=batch.lines())).fetchall()[0][0] % 2:
        raise InputError(f"In {batch}, a quote is never closed, perhaps the one that opens {cell[:80]!r}.")
    return True


def _csv_cells(
    con: duckdb.DuckDBPyConnection, batch: Batch, width: int, *, padded: bool, multiline: bool, takes_rest: bool
) -> _Cells | None:
    """By DuckDB's strict reader, which reads every cell once here, so that faults show now.

    None if the file must be read line by line, which a `multiline` file, with line breaks inside quotes, cannot be.
    """
    if len(batch.layout.line_ends) > 1 or (batch.layout.delimiter == NO_DELIMITER and not multiline):
        return None
    new_line = min(batch.layout.line_ends, default="\n").encode("unicode_escape").decode()
    cells = batch.render("cells", width=width, multiline=multiline, new_line=new_line, exact=False)
    try:
        filled, missed_quote = _surveyed(con, batch, cells, width, padded=padded)
    except duckdb.Error as error:
        mixes_line_ends = "state machine" in str(error) and not multiline
        if mixes_line_ends or (takes_rest and TOO_MANY_CELLS in str(error)):
            return None
        raise
    if missed_quote and multiline:
        raise InputError(f"In {batch}, spaces stand before the opening quote of a cell. Remove them.")
    return None if missed_quote else (cells, filled)


def _line_cells(con: duckdb.DuckDBPyConnection, batch: Batch, width: int, separator: str | None) -> _Cells:
    """Line by line, which bears mixed line ends and loose quoting, but no line break inside a cell.

    With a `separator`, the last column takes the rest of the row.
    """
    cells = batch.render(
        "line_cells", split_lines=batch.split_lines(), width=width, separator=separator, cell=batch.cell
    )
    return cells, _surveyed(con, batch, cells, width + 1, padded=True)[0]


def _surveyed(
    con: duckdb.DuckDBPyConnection, batch: Batch, cells: str, width: int, *, padded: bool
) -> tuple[list[bool], bool]:
    """Whether each column holds a value, and whether the reader missed an opening quote."""
    loosely_quoted = padded and batch.files[0].format != "workbook"
    survey = render("sources/files/cell_survey", cells=cells, width=width, padded=padded, loosely_quoted=loosely_quoted)
    [(filled, missed_quote)] = con.execute(survey).fetchall()
    return filled, missed_quote
