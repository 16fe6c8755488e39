"""Finds the delimiter and the header of a text file from its first lines.

DuckDB's sniffer is not used for this: it may take the first rows of a ragged file for a title and skip them.
"""

import csv
import glob
import gzip
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import median_high

from sqlmine.errors import InputError

DELIMITERS = (",", ";", "\t", "|")
NO_DELIMITER = "\n"
ENCODING_ADVICE = "Give --encoding utf-8 (the default), utf-16 (little-endian) or latin-1, or save the file as UTF-8."

_CODECS = {"utf-8": "utf-8", "utf-16": "utf-16-le", "latin-1": "latin-1"}
_ENCODINGS = {"utf8": "utf-8", "utf8sig": "utf-8", "utf16": "utf-16", "utf16le": "utf-16"}
_ENCODINGS |= {"latin1": "latin-1", "iso88591": "latin-1"}
_PEEKED_LINES, _PEEKED_WIDTH = 200, 1 << 21

Row = list[str]


@dataclass(frozen=True)
class TextOptions:
    """What the user said of a text file; `file_query` describes the fields."""

    delimiter: str | None = None
    encoding: str | None = None
    no_header: bool = False
    text_columns: Sequence[str] = ()
    expected: Sequence[str] = ()
    whole_cell: bool = False

    @property
    def duckdb_encoding(self) -> str:
        if known := _ENCODINGS.get(re.sub("[-_ ]", "", (self.encoding or "utf-8").lower())):
            return known
        raise InputError(f"The encoding {self.encoding!r} is not supported. {ENCODING_ADVICE}")


@dataclass(frozen=True)
class Layout:
    """How to read a file. Before the data come `skip` rows, of which `skipped_filled` hold text.

    They take up `skipped_lines` lines that are not empty.
    """

    delimiter: str
    skip: int
    skipped_filled: int
    skipped_lines: int
    line_ends: frozenset[str] = frozenset()
    header: tuple[str, ...] = ()


def is_gzip(file: str) -> bool:
    return file.lower().endswith(".gz")


def scan_arguments(files: Sequence[str]) -> dict[str, object]:
    """For a DuckDB reader, which takes every name as a glob, and may know `.gz` in lower case only."""
    return {"files": [glob.escape(file) for file in files], "compression": "gzip" if is_gzip(files[0]) else "auto"}


def mentions(names: Sequence[str], name: str) -> bool:
    return any(given.strip().casefold() in ("*", name.casefold()) for given in names)


def column_name(cell: str, position: int) -> str:
    return f"column{position}" if cell.strip() in ("", f"Unnamed: {position}") else cell.strip()


def peek(file: str, options: TextOptions) -> tuple[list[str], str | None, int]:
    """The first lines, the delimiter if the user or Excel's `sep=` line gives one, and how many lines that took."""
    codec = _CODECS[options.duckdb_encoding]
    with (gzip.open if is_gzip(file) else open)(file, "rt", encoding=codec, newline="") as stream:
        lines = list(islice(iter(lambda: stream.readline(_PEEKED_WIDTH), ""), _PEEKED_LINES)) or [""]
    lines[0] = lines[0].removeprefix("\ufeff")
    if lines[0].startswith("\ufffe") or any("\0" in line for line in lines):
        raise InputError(f"{file} is not {options.duckdb_encoding} text. {ENCODING_ADVICE}")
    if len(lines) < _PEEKED_LINES and not "".join(lines).strip():
        raise InputError(f"{file} is empty.")
    given = "\t" if (options.delimiter or "").lower() in ("\\t", "tab") else options.delimiter
    if stated := re.fullmatch(r'"?sep=(.)"?[,;\s]*', lines[0], re.IGNORECASE):
        return lines[1:], given or stated[1], 1
    return lines, given or None, 0


def table_layout(file: str, options: TextOptions) -> Layout:
    lines, delimiter, skipped = peek(file, options)
    if delimiter and len(delimiter) > 1:
        raise InputError(f"--delimiter takes one character, or 'tab', not {delimiter!r}.")
    splits = [_Split(lines, candidate, options) for candidate in delimiter or DELIMITERS]
    split = splits[0] if delimiter else _best_split(file, splits, _Split(lines, " ", options))
    if options.whole_cell and not delimiter and split.is_one_column():
        split.delimiter, split.header = NO_DELIMITER, split.header[:1]
    # The last row may be cut short, inside quotes.
    last_lines = [lines[end - 1] for end in split.row_ends[:-1] or split.row_ends]
    line_ends = frozenset(line[len(line.rstrip("\r\n")) :] for line in last_lines) - {""}
    if options.no_header:
        return Layout(split.delimiter, skipped, skipped, skipped, line_ends)
    if not any(split.header):
        raise InputError(f"{file} has no header: its first rows are empty.")
    lines_above = sum(bool(line.rstrip("\r\n")) for line in lines[: split.row_ends[split.start]])
    skips = skipped + split.start + 1, skipped + split.title_rows + 1, skipped + lines_above
    return Layout(split.delimiter, *skips, line_ends, tuple(split.header))


def filled_width(row: Sequence[object]) -> int:
    """The number of cells up to the last that is not empty."""
    return max((position for position, cell in enumerate(row, 1) if cell), default=0)


class _Split:
    """The first lines, as one delimiter would split them."""

    def __init__(self, lines: list[str], delimiter: str, options: TextOptions) -> None:
        self.delimiter, self.no_header = delimiter, options.no_header
        self.expected = {name.strip().casefold() for name in options.expected} - {"*"}
        csv.field_size_limit(max(csv.field_size_limit(), sum(map(len, lines))))
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ")
        ended = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        self.row_ends, rows = [end for end, _ in ended], [row for _, row in ended] or [[]]
        self.start = 0 if self.no_header else self._header_position(rows)
        self.header = [""] * max(map(len, rows)) if self.no_header else rows[self.start]
        self.title_rows = sum(map(any, rows[: self.start]))
        self.rows = [row for row in rows[self.start :] if any(row)]
        self.is_even = len(self.header) > 1 and all(len(row) == len(self.header) for row in self.rows)
        split_rows = [len(row) > 1 and not row[-1].endswith('"') for row in rows if any(row)] or [False]
        self.score = self._named(self.header), len(self.header) > 1, sum(split_rows) / len(split_rows), self.is_even

    def is_one_column(self) -> bool:
        """Whether a line is one list or text. Without a header, only even rows can show that it is not."""
        if not self.no_header:
            return len(self.header) == 1
        holds_list = any(other in row[0] for row in self.rows for other in DELIMITERS)
        return self.expected <= {"column0"} and not (self.is_even and holds_list)

    def _named(self, row: Row) -> int:
        return len(self.expected & {column_name(cell, position).casefold() for position, cell in enumerate(row)})

    def _header_position(self, rows: list[Row]) -> int:
        """The first row with the most of the expected names; failing that, the first that is not a title."""
        widths = [filled_width(row) for row in rows]
        filled = [at for at, width in enumerate(widths) if width] or [0]
        # A single name further down may be a value, unless the row is set off from those above it.
        set_off = [at for at in filled if at == filled[0] or widths[at] > max(widths[:at]) or not widths[at - 1]]
        named = [at for at in filled if self._named(rows[at]) >= (1 if at in set_off else 2)]
        return max(named, key=lambda at: self._named(rows[at])) if named else _below_title(widths)


def _below_title(widths: list[int]) -> int:
    """A title is at most half as wide as the typical row, or is narrower than it and ends at an empty row."""
    typical = median_high([width for width in widths if width] or [0])
    first_full = next(at for at, width in enumerate(widths) if width >= typical)
    above = (at for at in range(first_full) if 2 * widths[at] > typical and all(widths[at:first_full]))
    return next(above, first_full)


def _best_split(file: str, splits: list[_Split], on_spaces: _Split) -> _Split:
    best, second = sorted(splits, key=lambda split: split.score, reverse=True)[:2]
    if best.score == second.score and best.is_even:
        raise InputError(f"Both {best.delimiter!r} and {second.delimiter!r} could split {file}. Give --delimiter.")
    if len(best.header) > 1:
        return best
    if on_spaces.is_even and on_spaces.score[0] > best.score[0]:
        return on_spaces
    return splits[0] if splits[0].score[:2] == best.score[:2] else best
