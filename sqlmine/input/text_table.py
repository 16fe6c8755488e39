"""A delimited text file as a table.

DuckDB's strict CSV reader does the reading. It refuses mixed line ends and spaces before a quote, and its lenient mode
drops cells without a word, so such a file is split line by line instead.
"""

from collections.abc import Sequence
from itertools import count

import duckdb

from sqlmine.errors import InputError
from sqlmine.input.column_types import typed_columns
from sqlmine.input.text_layout import NO_DELIMITER, TextOptions, column_name, filled_width, mentions, table_layout
from sqlmine.input.text_scan import Batch, batches_of
from sqlmine.templates import render

MIXED_LINE_ENDS = "it mixes line ends (LF, CRLF, CR), and a quote is open at the end of a line. Save it again."

# A SELECT of cell_0, cell_1, …, and whether each of those columns holds a value.
_Cells = tuple[str, list[bool]]


def text_table(con: duckdb.DuckDBPyConnection, files: list[str], options: TextOptions) -> str:
    batches = list(batches_of(files, [table_layout(file, options) for file in files], options))
    rows = render("files/union", queries=[_text_rows(con, batch, options) for batch in batches])
    names = con.sql(rows).columns
    typed = typed_columns(
        con,
        rows,
        [name for name in names if not mentions(options.text_columns, name)],
        needed=[name for name in names if mentions(options.expected, name)],
        points_may_group=any(batch.layout.delimiter == ";" for batch in batches),
    )
    return render("files/typed", rows=rows, typed=typed) if typed else rows


def _text_rows(con: duckdb.DuckDBPyConnection, batch: Batch, options: TextOptions) -> str:
    """A SELECT of the batch's rows, with every column as text."""
    header = batch.layout.header
    width = len(header) or con.sql(batch.render("widest_line", split_lines=batch.split_lines())).fetchall()[0][0]
    _, has_quote, padded = batch.survey(con)
    padded = padded or has_quote
    multiline = has_quote and _is_multiline(con, batch)
    by_csv = _csv_cells(con, batch, width, padded=padded, multiline=multiline)
    cells, filled = by_csv or _line_cells(con, batch, width)
    width = max(filled_width(header or filled), 1)
    if any(filled[width:]):
        raise InputError(f"In {batch}, a row has more cells than the header has names. Name or quote them.")
    names = _names(header[:width] or [""] * width, options)
    return render("files/named_cells", cells=cells, names=names, padded=padded)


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
    con: duckdb.DuckDBPyConnection, batch: Batch, width: int, *, padded: bool, multiline: bool
) -> _Cells | None:
    """By DuckDB's strict reader, which reads every cell once here, so that faults show now.

    None if the file must be read line by line, which a `multiline` file, with line breaks inside quotes, cannot be.
    """
    if len(batch.layout.line_ends) > 1 or (batch.layout.delimiter == NO_DELIMITER and not multiline):
        return None
    new_line = min(batch.layout.line_ends, default="\n").encode("unicode_escape").decode()
    cells = batch.render("cells", width=width, multiline=multiline, new_line=new_line)
    survey = render("files/cell_survey", cells=cells, width=width, padded=padded)
    try:
        filled, missed_quote = con.sql(survey).fetchall()[0]
    except duckdb.Error as error:
        if "state machine" in str(error) and not multiline:  # how the reader reports a change of line end
            return None
        raise
    if missed_quote and multiline:
        raise InputError(f"In {batch}, spaces stand before the opening quote of a cell. Remove them.")
    return None if missed_quote else (cells, filled)


def _line_cells(con: duckdb.DuckDBPyConnection, batch: Batch, width: int) -> _Cells:
    """Line by line, which bears mixed line ends and loose quoting, but no line break inside a cell."""
    cells = batch.render("line_cells", split_lines=batch.split_lines(), width=width)
    return cells, con.sql(render("files/cell_survey", cells=cells, width=width + 1, padded=True)).fetchall()[0][0]


def _names(header: Sequence[str], options: TextOptions) -> list[str]:
    """A repeated name is numbered, as in Item, Item_1, unless the user asks for it and so could mean either."""
    names: dict[str, str] = {}
    for position, cell in enumerate(header):
        name = column_name(cell, position)
        if name.casefold() in names:
            if mentions([given for given in options.expected if given != "*"], name):
                raise InputError(f"The header has more than one column {name!r}. Rename one of them.")
            name = next(f"{name}_{copy}" for copy in count(1) if f"{name}_{copy}".casefold() not in names)
        names[name.casefold()] = name
    return list(names.values())
