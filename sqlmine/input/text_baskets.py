"""A text file with a basket on each line."""

import re

import duckdb

from sqlmine.errors import InputError
from sqlmine.input.text_layout import DELIMITERS, Layout, TextOptions, peek
from sqlmine.input.text_scan import batches_of
from sqlmine.templates import render


def basket_lines(con: duckdb.DuckDBPyConnection, files: list[str], options: TextOptions) -> str:
    peeks = {file: peek(file, options) for file in files}
    layouts = [Layout(separator or ",", skip, skip, skip) for _, separator, skip in peeks.values()]
    queries = []
    for batch in batches_of(files, layouts, options):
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


def _other_separator(lines: list[str], has_comma: bool) -> str | None:
    """What separates the items, if commas do not. A space is often part of a name, so it needs more evidence."""
    lines = [line.strip() for line in lines if line.strip()]
    holding = {mark: sum(mark in re.sub('"[^"]*"', "", line) for line in lines) for mark in (*DELIMITERS, " ")}
    likely = max(DELIMITERS, key=lambda mark: holding[mark])
    if likely != "," and (not has_comma or 2 * holding[likely] > len(lines)):
        return likely
    spaced = 2 * holding[" "] > len(lines) or (holding[" "] and "".join("".join(lines).split()).isdigit())
    return " " if spaced and not has_comma else None
