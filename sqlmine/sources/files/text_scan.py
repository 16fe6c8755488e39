"""Reads text files as lines, and splits those into cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import duckdb

from sqlmine.db.templates import render
from sqlmine.model.formats import is_gzip
from sqlmine.sources.files.reading import MARKERS, NO_BREAK_SPACES, DataFile, scan_arguments
from sqlmine.sources.files.text_layout import Layout

_QUOTED = '"(?:[^"]|"")*"'


class Survey(NamedTuple):
    """What any line has. Most files have none of the last four, and are then read with less work."""

    has_comma: bool
    has_loose_quote: bool
    is_padded: bool
    has_blank_row: bool
    has_marker: bool


@dataclass(frozen=True)
class Batch:
    """Neighbouring files that one scan can read."""

    files: list[DataFile]
    layout: Layout

    def __str__(self) -> str:
        return self.files[0].name + " (or a file after it)" * (len(self.files) > 1)

    def render(self, template: str, **parameters: object) -> str:
        return render(f"sources/files/{template}", **scan_arguments(self.files), **vars(self.layout), **parameters)

    def lines(self, offset: int = 0) -> str:
        return self.render("lines", offset=offset)

    def split_lines(self, *, padded: bool = True) -> str:
        lines, blank = self.lines(self.layout.skipped_lines), rf"[\p{{Cc}}\pZ{self._mark}]*"
        return self.render("split_lines", lines=lines, blank=blank, cell=self.cell, padded=padded)

    def survey(self, con: duckdb.DuckDBPyConnection, notes: list[str]) -> Survey:
        mark = self._mark
        space, edge = rf"[^\P{{Cc}}{mark}]|[^\PZ{mark}]", f'["{mark}]'
        tidy_cell, marker = f'(?:{_QUOTED}|[^"{mark}]*)', "|".join(map(re.escape, MARKERS))
        patterns = {
            "tidy": f"(?:{tidy_cell}{mark})*{tidy_cell}",
            "padded": f"(?:^|{edge})(?:{space})|(?:{space})(?:{edge}|$)|[{NO_BREAK_SPACES}]",
            "blank": rf'^[\p{{Cc}}\pZ"{mark}]*$',
            "marker": rf"(?:^|{edge}|{space})(?i:{marker})(?:{edge}|{space}|$)",
            "bare_na": f"^(?:{tidy_cell}{mark})*NA(?:{mark}|$)",
        }
        [(*found, bare_na)] = con.execute(self.render("line_survey", lines=self.lines(), **patterns)).fetchall()
        if bare_na:
            rows = f"{bare_na:,} row{'s' * (bare_na > 1)}"
            notes.append(f"Read a bare NA as NULL in {rows} of {self}, as all its other text is quoted.")
        return Survey(*map(bool, found))

    def open_quote(self, con: duckdb.DuckDBPyConnection) -> str | None:
        """A cell that opens a quote and does not close it on the same line."""
        rows = con.sql(self.render("open_quote", lines=self.lines(), cell=self.cell)).fetchall()
        return str(rows[0][0]) if rows else None

    @property
    def cell(self) -> str:
        """A pattern for one cell, quoted or not, and the delimiter after it."""
        space = rf"[^\S{self._mark}]*"
        return rf"({space}{_QUOTED}{space}|.*?){self._mark}"

    @property
    def _mark(self) -> str:
        """The delimiter, escaped for use anywhere in a pattern."""
        return "".join(rf"\x{{{ord(character):x}}}" for character in self.layout.delimiter)


def batches_of(files: Sequence[DataFile], layouts: Sequence[Layout]) -> Iterator[Batch]:
    pairs = zip(files, layouts, strict=True)
    for (layout, _), alike in groupby(pairs, lambda pair: (pair[1], is_gzip(pair[0].path))):
        yield Batch([file for file, _ in alike], layout)
