"""A text file with a basket or a sequence on each line."""

import re
import shlex
from collections.abc import Sequence

import duckdb

from sqlmine.db.templates import render
from sqlmine.model.errors import InputError
from sqlmine.sources.files.reading import MARKERS, DataFile, Reading
from sqlmine.sources.files.text_layout import Layout, check_commas, peek, quotes_all_text
from sqlmine.sources.files.text_scan import batches_of

# A line that gives a format away, and what to say of it.
_OTHER_FORMATS = {
    r"(?i)@attribute\s+\S.*": "an ARFF file. Save it as CSV, and mine that with --attributes",
    r".*\s-1\s+-2": "in SPMF's format for sequences. Use sqlmine sequences --sequence-per-line",
    r"@(CONVERTED_FROM_TEXT|ITEM=.*)|[\d ]+:[\d.]+:[\d.]+( [\d.]+)+": "in one of SPMF's formats, with more than items",
}


def sequence_lines(files: Sequence[DataFile], reading: Reading) -> str:
    """In SPMF's format, white space parts the tokens, and a quote is a character like any other."""
    for file in files:
        peek(file, reading)  # refuses what is empty, or is not text
    batches = batches_of(files, [Layout(" ", 0, 0, 0, False)] * len(files))
    return _without_nulls([render("sources/files/tokens", lines=batch.lines()) for batch in batches], reading)


def basket_lines(con: duckdb.DuckDBPyConnection, files: Sequence[DataFile], reading: Reading) -> str:
    peeks = {file: peek(file, reading) for file in files}
    layouts = []
    for file, (lines, separator, skip) in peeks.items():
        _refuse_other_formats(file, lines)
        layouts.append(Layout(separator or ",", skip, skip, skip, quotes_all_text(file, lines, separator or ",")))
    queries, has_marker = [], False
    for batch in batches_of(files, layouts):
        survey = batch.survey(con, reading.notes)
        lines, separator, _ = peeks[batch.files[0]]
        if not separator:
            check_commas(str(batch), lines, survey.has_comma)
        if survey.has_loose_quote and (cell := batch.open_quote(con)):
            raise InputError(f"In {batch}, the quote that opens {cell[:80]!r} is not closed on its line.")
        queries.append(batch.split_lines(padded=survey.is_padded))
        has_marker |= survey.has_marker
    baskets = _without_nulls(queries, reading)
    if has_marker:
        items = f"select unnest(items) as item from ({baskets})"
        markers = con.execute(
            render("sources/files/markers", rows=items, names=["item"], markers=list(MARKERS))
        ).fetchall()
        reading.notes.extend(
            f"Read {cells:,} {marker} as an item. If that means a missing value, give --null {shlex.quote(marker)}."
            for _, marker, cells in markers
        )
    return baskets


def _without_nulls(queries: Sequence[str], reading: Reading) -> str:
    rows = render("sources/files/union", queries=queries)
    return render("sources/files/baskets", rows=rows, nulls=reading.null_cells)


def _refuse_other_formats(file: DataFile, lines: Sequence[str]) -> None:
    for pattern, format in _OTHER_FORMATS.items():
        if any(re.fullmatch(pattern, line.strip()) for line in lines):
            raise InputError(f"The lines of {file.name} are not baskets: it is {format}.")
