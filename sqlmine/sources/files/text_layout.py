"""Finds the delimiter and the header of a text file from its first lines.

DuckDB's sniffer is not used for this: it may take the first rows of a ragged file for a title and skip them.
"""

import csv
import gzip
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import median_high

from sqlmine.model.errors import InputError
from sqlmine.model.formats import is_gzip
from sqlmine.sources.files.reading import DataFile, Reading, character, column_name, folded

DELIMITERS = (",", ";", "\t", "|")
NO_DELIMITER = "\n"
ENCODING_ADVICE = "Name its encoding, such as --encoding cp1252 for Western text from Windows, or --encoding utf-16."
PEEKED_LINES, _PEEKED_WIDTH = 200, 1 << 21

_QUOTED = re.compile('"(?:[^"]|"")*"')
_BARE_IN_R = re.compile(r"NA|NaN|-?Inf|TRUE|FALSE|[-+.,:\de ]*")

Row = list[str]


@dataclass(frozen=True)
class Layout:
    """How to read a file. Before the data come `skip` rows, of which `skipped_filled` hold text.

    They take up `skipped_lines` lines that are not empty. If the file `quotes_all_text`, as R does, a bare NA is NULL.
    """

    delimiter: str
    skip: int
    skipped_filled: int
    skipped_lines: int
    quotes_all_text: bool = False
    line_ends: frozenset[str] = frozenset()
    header: tuple[str, ...] = ()


def peek(file: DataFile, reading: Reading) -> tuple[list[str], str | None, int]:
    """The first lines, the delimiter if the user or Excel's `sep=` line gives one, and how many lines that took."""
    with (gzip.open if is_gzip(file.path) else open)(file.path, "rt", encoding="utf-8-sig", newline="") as stream:
        lines = list(islice(iter(lambda: stream.readline(_PEEKED_WIDTH), ""), PEEKED_LINES)) or [""]
    if "\0" in lines[0] or lines[0].startswith("\ufffe"):
        raise UnicodeError("it holds characters that no text has")
    if len(lines) < PEEKED_LINES and not "".join(lines).strip():
        raise InputError(f"{file.name} is empty.")
    if file.format == "workbook":
        return lines, ",", 0
    given = character(reading.delimiter)
    if stated := re.fullmatch(r'"?sep=(.)"?[,;\s]*', lines[0], re.IGNORECASE):
        return lines[1:], given or stated[1], 1
    return lines, given, 0


def quotes_all_text(file: DataFile, lines: Sequence[str], delimiter: str) -> bool:
    """Whether the lines quote a word that needs no quotes, and leave only numbers, dates, booleans and NA bare."""
    text = "".join(lines)
    bare = _QUOTED.sub("", text).partition('"')[0]  # the last row may be cut short, inside quotes
    by_choice = any(re.fullmatch(f'"[^"\r\n{re.escape(delimiter)}]+"', cell) for cell in _QUOTED.findall(text))
    cells = re.split(f"[\r\n]|{re.escape(delimiter)}", bare)
    return file.format == "text" and by_choice and all(map(_BARE_IN_R.fullmatch, cells))


def other_separator(lines: Sequence[str], has_comma: bool) -> str | None:
    """What separates the items, if commas do not. A space is often part of a name, so it needs more evidence."""
    lines = [line.strip() for line in lines if line.strip()]
    holding = {mark: sum(mark in re.sub('"[^"]*"', "", line) for line in lines) for mark in (*DELIMITERS, " ")}
    likely = max(DELIMITERS, key=lambda mark: holding[mark])
    if likely != "," and (not has_comma or 2 * holding[likely] > len(lines)):
        return likely
    spaced = 2 * holding[" "] > len(lines) or (holding[" "] and "".join("".join(lines).split()).isdigit())
    return " " if spaced and not has_comma else None


def check_commas(place: str, lines: Sequence[str], has_comma: bool) -> None:
    """For lists of items, when the user names no separator."""
    if likely := other_separator(lines, has_comma):
        raise InputError(
            f"The items in {place} do not seem to be separated by commas. Give --separator {likely!r}, "
            "or --separator ',' to read it as it is."
        )


def table_layout(file: DataFile, reading: Reading) -> Layout:
    lines, delimiter, skipped = peek(file, reading)
    if delimiter and len(delimiter) > 1:
        raise InputError(f"--delimiter takes one character, or 'tab', not {delimiter!r}.")
    splits = [_Split(lines, candidate, reading) for candidate in delimiter or DELIMITERS]
    split = splits[0] if delimiter else _best_split(file.name, splits, _Split(lines, " ", reading))
    if reading.rest and not delimiter and split.is_one_column():
        split.delimiter, split.header = NO_DELIMITER, split.header[:1]
    # The last row may be cut short, inside quotes.
    last_lines = [lines[end - 1] for end in split.row_ends[:-1] or split.row_ends]
    line_ends = frozenset(line[len(line.rstrip("\r\n")) :] for line in last_lines) - {""}
    below_title = lines[split.row_ends[split.start - 1] if split.start else 0 :]
    quoting = not reading.exact and quotes_all_text(file, below_title, split.delimiter)
    if reading.no_header:
        return Layout(split.delimiter, skipped, skipped, skipped, quoting, line_ends, split.names_up_to(reading))
    if not any(split.header):
        raise InputError(f"{file.name} has no header: its first rows are empty.")
    lines_above = sum(bool(line.rstrip("\r\n")) for line in lines[: split.row_ends[split.start]])
    skips = skipped + split.start + 1, skipped + split.title_rows + 1, skipped + lines_above
    return Layout(split.delimiter, *skips, quoting, line_ends, tuple(split.header))


def filled_width(row: Sequence[object]) -> int:
    """The number of cells up to the last that is not empty."""
    return max((position for position, cell in enumerate(row, 1) if cell), default=0)


class _Split:
    """The first lines, as one delimiter would split them."""

    def __init__(self, lines: list[str], delimiter: str, reading: Reading) -> None:
        self.delimiter, self.no_header = delimiter, reading.no_header
        self.expected = set(map(folded, reading.expected)) - {"*"}
        csv.field_size_limit(max(csv.field_size_limit(), sum(map(len, lines))))
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " " and not reading.exact)
        ended = [(reader.line_num, row if reading.exact else [cell.strip() for cell in row]) for row in reader]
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

    def names_up_to(self, reading: Reading) -> tuple[str, ...]:
        """Without a header, the last column that is named takes the rest of rows that are ragged and hold no lists."""
        names = [column_name("", position) for position in range(len(self.header))]
        last = max((at for at, name in enumerate(names) if name in self.expected), default=0)
        holds_lists = any(reading.separator in cell for row in self.rows for cell in row[last : last + 1])
        is_ragged = len(set(map(filled_width, self.rows))) > 1
        takes_rest = last and names[last] == folded(reading.rest or "") and is_ragged and not holds_lists
        return tuple(names[: last + 1]) if takes_rest else ()

    def _named(self, row: Row) -> int:
        return len(self.expected & {folded(column_name(cell, position)) for position, cell in enumerate(row)})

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
