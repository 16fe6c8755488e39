"""Brings each file to a form that DuckDB reads: out of its archive or workbook, and in UTF-8."""

import codecs
import gzip
import lzma
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from secrets import token_hex

import duckdb

from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.model.errors import InputError, LimitError
from sqlmine.model.formats import EXTENSIONS, extension, format_of, is_gzip
from sqlmine.sources.files.paths import data_members, first_few, matching_files
from sqlmine.sources.files.reading import DataFile, Reading
from sqlmine.sources.files.text_layout import ENCODING_ADVICE, table_layout
from sqlmine.sources.files.text_table import MIXED_LINE_ENDS, TOO_MANY_CELLS, last_column_advice

MOST_ZIP_BYTES = 16 * 10**9
MOST_GZIP_BYTES = 2 * 10**9  # lower, as only unpacking it tells the size

_NOT_UTF8 = f"it is not UTF-8 text. {ENCODING_ADVICE}"
# Words in a message of DuckDB's readers, and what they mean to the user.
_CAUSES = {
    "encoded|invalid UTF-8": _NOT_UTF8,
    TOO_MANY_CELLS: "a row has more cells than the header. Put quotes around a cell that holds the delimiter, or give "
    "the right one with --delimiter. If each line is a basket, use --basket-per-line.",
    "unterminated quote": 'a quoted cell does not end at its closing quote. Inside quotes, write a quote as "".',
    "state machine": MIXED_LINE_ENDS,
}
_DAMAGED = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError)


@contextmanager
def opened(local: DuckDB, path: str, reading: Reading) -> Iterator[list[DataFile]]:
    """Gives the files of `path`, and turns a failure to read them into an InputError."""
    files: list[DataFile] = []
    try:
        files += [_readable(local, name, name, reading) for name in matching_files(path, reading.notes)]
        yield files
    except (duckdb.InterruptException, duckdb.OutOfMemoryException):
        raise
    except UnicodeError as error:
        cause = f"it is not {reading.encoding} text ({error}). Give another --encoding."
        cause += " UTF-16 with no byte-order mark is --encoding utf-16-le." * ("BOM" in str(error))
        raise InputError(f"Cannot read {path}: {cause if reading.encoding else _NOT_UTF8}") from error
    except (duckdb.Error, *_DAMAGED) as error:
        cause = _cause(str(error), reading)
        if TOO_MANY_CELLS in str(error) and not reading.exact:
            cause += last_column_advice(table_layout(files[0], reading).header)
        for file in files:
            cause = cause.replace(file.path, file.name)
        raise InputError(f"Cannot read {path}: {cause}") from error


def _cause(message: str, reading: Reading) -> str:
    cause = next((cause for words, cause in _CAUSES.items() if re.search(words, message)), None)
    if cause is None:
        return re.split(r"\n|\s+Try ", message)[0].split("Error: ", 1)[-1]
    if reading.exact and TOO_MANY_CELLS in message:
        cause = "a row has more or fewer cells than the header."
    line = re.search(r"Error on Line: (\d+)\s+Original Line: (?:[\r\n]+(?!Expected))?([^\r\n]{0,80})", message)
    return f"{cause} See line {line[1]}: {line[2]!r}" if line else cause


def _readable(local: DuckDB, name: str, path: str, reading: Reading) -> DataFile:
    format = format_of(path) or "text"
    if not Path(path).stat().st_size and not (reading.exact and format == "json"):
        raise InputError(f"{name} is empty.")
    if format == "zip":
        return _readable(local, name, _unzipped(local, name, reading.notes), reading)
    if format == "workbook":
        from sqlmine.sources.files.workbooks import copy_sheet  # few runs need its library

        copy_sheet(name, path, copy := _scratch_file(local, ".csv"), reading)
        return DataFile(name, copy, format)
    if format != "parquet" and _needs_decoding(reading.encoding):
        return DataFile(name, _decoded(local, name, path, reading.encoding), format)
    if is_gzip(path) and duckdb.__version__.startswith("1."):  # it takes the end of a cut stream for that of the data
        with gzip.open(path) as stream:
            stream.seek(0, 2)
    return DataFile(name, path, format)


def _scratch_file(local: DuckDB, suffix: str) -> str:
    return str(local.scratch_folder / f"{token_hex(8)}{suffix}")


def _unzipped(local: DuckDB, path: str, notes: list[str]) -> str:
    with zipfile.ZipFile(path) as archive:
        files = [PurePosixPath(name) for name in archive.namelist() if not name.endswith("/")]
        data = set(data_members([name for name in files if format_of(name.name) != "zip"], path, notes))
        members = [each for each in archive.infolist() if PurePosixPath(each.filename) in data and not each.is_dir()]
        if not members:
            raise InputError(f"{path} holds no data file. The name of one ends in {EXTENSIONS}.")
        if len(members) > 1:
            names = first_few([each.filename for each in members])
            raise InputError(f"{path} holds {len(members):,} data files: {names}. Unpack it, and name what to read.")
        [member] = members
        if member.flag_bits & 1:
            raise InputError(f"{path} is protected by a password. Unpack it first.")
        if member.file_size > MOST_ZIP_BYTES:  # zipfile never gives more than is declared
            raise _too_big(path, MOST_ZIP_BYTES)
        copy = _scratch_file(local, extension(member.filename) + ".gz" * is_gzip(member.filename))
        with archive.open(member) as packed, open(copy, "wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
    return copy


def _too_big(name: str, limit: int) -> LimitError:
    return LimitError(f"{name} would unpack to more than {limit / 10**9:g} GB. Unpack it yourself, and read that.")


def _needs_decoding(encoding: str | None) -> bool:
    try:
        "a".encode(encoding or "utf-8")
    except LookupError:
        raise InputError(f"--encoding: {encoding!r} is no text encoding that Python knows, such as cp1252.") from None
    return not codecs.lookup(encoding or "utf-8").name.startswith("utf-8")


def _decoded(local: DuckDB, name: str, path: str, encoding: str | None) -> str:
    if is_gzip(path):
        with gzip.open(path) as stream:
            if stream.seek(MOST_GZIP_BYTES + 1) > MOST_GZIP_BYTES:
                raise _too_big(name, MOST_GZIP_BYTES)
    copy = _scratch_file(local, extension(path))
    with (
        (gzip.open if is_gzip(path) else open)(path, "rt", encoding=encoding, newline="") as text,
        open(copy, "w", encoding="utf-8", newline="") as decoded,
    ):
        shutil.copyfileobj(text, decoded)
    return copy
