"""What every reader is told, and what it gives back."""

import glob
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from sqlmine.model.formats import Format, is_gzip

FILE_TABLE = "data"
NO_BREAK_SPACES = "\u00a0\u2007\u202f"
#: In a column of numbers or dates, these mean NULL, in any letter case.
MARKERS = ("NA", "N/A", "#N/A", "NULL", "NAN", r"\N")


@dataclass(frozen=True)
class Reading:
    """What the user said of a file."""

    delimiter: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    no_header: bool = False
    nulls: Sequence[str] = ()
    #: The columns that the user named. They mark the header.
    expected: Sequence[str] = ()
    #: If this is the last column, it takes the rest of each row, whose cells are joined by `separator`.
    rest: str | None = None
    separator: str = ","
    #: A second table, so that `sheet` may be meant for another workbook.
    is_side: bool = False
    #: A saved result, whose cells are taken as they are, and whose rows must be whole.
    exact: bool = False
    #: Gathers sentences for the summary.
    notes: list[str] = field(default_factory=list)

    @property
    def null_cells(self) -> list[str]:
        return [plain_spaces(text).strip() for text in self.nulls]


@dataclass(frozen=True)
class DataFile:
    """The user knows the file as `name`. DuckDB can read it at `path`, where a workbook's sheet is delimited text."""

    name: str
    path: str
    format: Format


@dataclass(frozen=True)
class Field:
    """A column of a scan: its name as written, its SQL, and what its text may turn out to be.

    A JSON string can only be a date, as JSON has its own way to write the rest.
    """

    name: str
    value: str
    may_be: Literal["anything", "dates"] | None = None
    is_in_every_file: bool = True


@dataclass(frozen=True)
class Scan:
    """`rows` is a SELECT of the files' rows, in order, with the path of each row's file as sqlmine_file."""

    files: Sequence[DataFile]
    rows: str
    fields: Sequence[Field]
    may_have_markers: bool = True
    #: Whether 1.234 may be a whole number, as where semicolons are the delimiter.
    points_may_group: bool = False


def scan_arguments(files: Sequence[DataFile]) -> dict[str, object]:
    """For a DuckDB reader, which takes every name as a glob, and may know `.gz` in lower case only."""
    compression = "gzip" if is_gzip(files[0].path) else "auto"
    return {"files": [glob.escape(file.path) for file in files], "compression": compression}


def character(name: str | None) -> str | None:
    """The delimiter or separator that an option names."""
    return "\t" if (name or "").lower() in ("\\t", "tab") else name or None


def plain_spaces(text: str) -> str:
    return re.sub(f"[{NO_BREAK_SPACES}]", " ", text)


def folded(name: str) -> str:
    return plain_spaces(name).strip().casefold()


def column_name(cell: str, position: int) -> str:
    return f"column{position}" if cell.strip() in ("", f"Unnamed: {position}") else cell.strip()
