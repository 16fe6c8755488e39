"""Queries on text files: as a table, or as a basket on each line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby

import duckdb

from sqlmine.errors import InputError
from sqlmine.input.column_types import typed_columns
from sqlmine.input.text_layout import (
    DELIMITERS,
    NO_DELIMITER,
    Layout,
    TextOptions,
    column_name,
    filled_width,
    is_gzip,
    mentions,
    peek,
    scan_arguments,
    table_layout,
)
from sqlmine.templates import render

MIXED_LINE_ENDS = "it mixes line ends (LF, CRLF, CR), and a quote is open at the end of a line. Save it again."

# A SELECT of cell_0, cell_1, …, and whether each of those columns holds a value.
_Cells = tuple[str, list[bool]]


@dataclass(frozen=True)
class _Batch:
    """Neighbouring files of a glob that one scan can read."""

    files: list[str]
    layout: Layout
    encoding: str

    def __str__(self) -> str:
        return self.files[0] + " (or a file after it)" * (len(self.files) > 1)

    def render(self, template: str, **parameters: object) -> str:
        scan = scan_arguments(self.files) | vars(self.layout) | {"encoding": self.encoding}
        return render(f"files/{template}", **scan, **parameters)

    def lines(self, offset: int = 0) -> str:
        return self.render("lines", blank=rf"[\p{{Cc}}\pZ{self._hex()}]*", offset=offset)

    def split_lines(self, *, padded: bool = True) -> str:
        return self.render("split_lines", lines=self.lines(self.layout.skipped_lines), cell=self._cell(), padded=padded)

    def survey(self, con: duckdb.DuckDBPyConnection) -> tuple[bool, bool, bool]:
        """Whether any line has a comma, a quote, and a space to trim."""
        comma, quote, padded = con.sql(self.render("line_survey", lines=self.lines())).fetchall()[0]
        return comma, quote, padded

    def open_quote(self, con: duckdb.DuckDBPyConnection) -> str | None:
        """A cell that opens a quote and does not close it on the same line."""
        rows = con.sql(self.render("open_quote", lines=self.lines(), cell=self._cell())).fetchall()
        return str(rows[0][0]) if rows else None

    def _cell(self) -> str:
        """A pattern for one cell, quoted or not, and the delimiter after it."""
        space = rf"[^\S{self._hex()}]*"
        return rf'({space}"(?:[^"]|"")*"{space}|.*?){self._hex()}'

    def _hex(self) -> str:
        """The delimiter, escaped for use anywhere in a pattern."""
        return "".join(rf"\x{{{ord(character):x}}}" for character in self.layout.delimiter)


def text_table(con: duckdb.DuckDBPyConnection, files: list[str], options: TextOptions) -> str:
    batches = list(_batches(files, [table_layout(file, options) for file in files], options))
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


def basket_lines(con: duckdb.DuckDBPyConnection, files: list[str], options: TextOptions) -> str:
    peeks = {file: peek(file, options) for file in files}
    layouts = [Layout(separator or ",", skip, skip, skip) for _, separator, skip in peeks.values()]
    queries = []
    for batch in _batches(files, layouts, options):
        has_comma, has_quote, padded = batch.survey(con)
        lines, separator, _ = peeks[batch.files[0]]
        if not separator and (likely := _other_separator(lines, has_comma)):
            raise InputError(
                f"The items in {batch} do not seem to be separated by commas. Give --separator {likely!r}, "
                "or --separator ',' to read it as it is."
            )
        if has_quote and (cell := batch.open_quote(con)):
            raise InputError(f"In {batch}, the quote that opens {cell[:80]!r} is not closed on its line.")
        queries.append(batch.split_lines(padded=padded))
    return render("files/union", queries=queries)


def _batches(files: list[str], layouts: list[Layout], options: TextOptions) -> Iterator[_Batch]:
    for (layout, _), pairs in groupby(zip(files, layouts, strict=True), lambda pair: (pair[1], is_gzip(pair[0]))):
        yield _Batch([file for file, _ in pairs], layout, options.duckdb_encoding)


def _other_separator(lines: list[str], has_comma: bool) -> str | None:
    """What separates the items, if commas do not. A space is often part of a name, so it needs more evidence."""
    lines = [line.strip() for line in lines if line.strip()]
    holding = {mark: sum(mark in re.sub('"[^"]*"', "", line) for line in lines) for mark in (*DELIMITERS, " ")}
    likely = max(DELIMITERS, key=lambda mark: holding[mark])
    if likely != "," and (not has_comma or 2 * holding[likely] > len(lines)):
        return likely
    spaced = 2 * holding[" "] > len(lines) or (holding[" "] and "".join("".join(lines).split()).isdigit())
    return " " if spaced and not has_comma else None


def _text_rows(con: duckdb.DuckDBPyConnection, batch: _Batch, options: TextOptions) -> str:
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


def _is_multiline(con: duckdb.DuckDBPyConnection, batch: _Batch) -> bool:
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
    con: duckdb.DuckDBPyConnection, batch: _Batch, width: int, *, padded: bool, multiline: bool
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


def _line_cells(con: duckdb.DuckDBPyConnection, batch: _Batch, width: int) -> _Cells:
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
