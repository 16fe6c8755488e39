"""Data files as queries. Each query stands alone, and has been checked against the whole file."""

import glob
import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb

from sqlmine.errors import InputError
from sqlmine.input.text_baskets import basket_lines
from sqlmine.input.text_layout import ENCODING_ADVICE, TextOptions, column_name, is_gzip, scan_arguments
from sqlmine.input.text_table import MIXED_LINE_ENDS, text_table
from sqlmine.templates import render

_FORMATS = dict.fromkeys(["csv", "tsv", "txt", "dat"], "text") | dict.fromkeys(["json", "jsonl", "ndjson"], "json")
_FORMATS["parquet"] = "parquet"

# Words in a message of DuckDB's CSV reader, and what they mean to the user.
_CAUSES = {
    "encoded": f"it is not in the encoding that it was read in. {ENCODING_ADVICE}",
    "Expected Number of Columns": "a row has more cells than the header. Put quotes around a cell that holds the "
    "delimiter, or give the right one with --delimiter. If each line is a basket, use --basket-per-line.",
    "unterminated quote": 'a quoted cell does not end at its closing quote. Inside quotes, write a quote as "".',
    "state machine": MIXED_LINE_ENDS,
}


def is_data_file(path: str) -> bool:
    return _format(path) is not None


def matching_files(path: str) -> list[str]:
    """The local files that a path or glob means, in order of name."""
    whole = Path(path).expanduser().absolute()
    matches = [whole] if whole.is_file() else [Path(name).absolute() for name in _matches(path)]
    if files := sorted(str(match) for match in matches if match.is_file()):
        return files
    raise InputError(f"{path} is a folder, not a file." if whole.is_dir() else f"There is no file {path}.")


def file_query(
    con: duckdb.DuckDBPyConnection,
    path: str,
    *,
    delimiter: str | None = None,
    encoding: str | None = None,
    no_header: bool = False,
    text_columns: Sequence[str] = (),
    expected: Sequence[str] = (),
    whole_cell: bool = False,
) -> str:
    """A SELECT of the rows of a file or glob, in file order.

    In a text file, `text_columns` are not typed. `expected` are the columns that the user named: they mark the header,
    and an ambiguous one is an error. With `whole_cell`, a file of one column is not split at all.
    """
    with _reading(path) as files:
        if (file_format := _format(path)) in ("parquet", "json"):
            return _typed_table(con, files, file_format)
        options = TextOptions(delimiter, encoding, no_header, text_columns, expected, whole_cell)
        return text_table(con, files, options)


def basket_lines_query(
    con: duckdb.DuckDBPyConnection, path: str, *, separator: str | None, encoding: str | None
) -> str:
    """A SELECT of `items`, a list for each line that holds any, in file order. A list may hold empty strings."""
    with _reading(path) as files:
        return basket_lines(con, files, TextOptions(separator, encoding))


def _matches(pattern: str) -> list[str]:
    return glob.glob(str(Path(pattern).expanduser()), recursive=True)


def _format(path: str) -> str | None:
    return _FORMATS.get(Path(path.lower().removesuffix(".gz")).suffix[1:])


def _typed_table(con: duckdb.DuckDBPyConnection, files: list[str], file_format: str) -> str:
    scan = render(f"files/{file_format}", **scan_arguments(files))
    rows = con.sql(scan)
    names = [column_name(name, position) for position, name in enumerate(rows.columns)]
    return render("files/renamed", scan=scan, columns=zip(rows.columns, names, map(str, rows.types), strict=True))


@contextmanager
def _reading(path: str) -> Iterator[list[str]]:
    """Gives the files of `path`, and turns a failure to read them into an InputError."""
    try:
        files = matching_files(path)
        for file in files:
            _check_whole(file)
        yield files
    except (duckdb.InterruptException, duckdb.OutOfMemoryException):
        raise
    except UnicodeError as error:
        raise InputError(f"Cannot read {path}: {_CAUSES['encoded']}") from error
    except (duckdb.Error, OSError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {path}: {_cause(str(error))}") from error


def _check_whole(file: str) -> None:
    if not Path(file).stat().st_size:
        raise InputError(f"{file} is empty.")
    # DuckDB 1.4 takes the end of a truncated gzip stream for the end of the data.
    if is_gzip(file) and duckdb.__version__.startswith("1."):
        with gzip.open(file) as stream:
            while stream.read(1 << 20):
                pass


def _cause(message: str) -> str:
    cause = next((cause for words, cause in _CAUSES.items() if words in message), None)
    if cause is None:
        return message.splitlines()[0].split("Error: ", 1)[-1]
    line = re.search(r"Error on Line: (\d+)\s+Original Line: \s*([^\r\n]{0,80})", message)
    return f"{cause} See line {line[1]}: {line[2]!r}" if line else cause


def is_file(database: object, basket_per_line: bool) -> bool:
    """Whether DATABASE is a data file, as opposed to a database."""
    if not isinstance(database, str) or re.match("postgres(ql)?://|sc://|spark:", database):
        return False
    return is_data_file(database) or (basket_per_line and not database.lower().endswith(".duckdb"))
