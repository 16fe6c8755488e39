"""Reads text files as lines, and splits those into cells."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import duckdb

from sqlmine.input.text_layout import Layout, TextOptions, is_gzip, scan_arguments
from sqlmine.templates import render


@dataclass(frozen=True)
class Batch:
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


def batches_of(files: list[str], layouts: list[Layout], options: TextOptions) -> Iterator[Batch]:
    for (layout, _), pairs in groupby(zip(files, layouts, strict=True), lambda pair: (pair[1], is_gzip(pair[0]))):
        yield Batch([file for file, _ in pairs], layout, options.duckdb_encoding)
