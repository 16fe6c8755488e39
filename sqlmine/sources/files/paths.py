"""Which local files a path means, and the format of each."""

import glob
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath

from sqlmine.db.addresses import server_of
from sqlmine.model.errors import InputError
from sqlmine.model.formats import EXTENSIONS, extension, is_data_file, is_gzip

# What programs and people leave beside data. Spark's _SUCCESS is such a name, but its partition _day=1 is not.
_BESIDE_DATA = re.compile(r"\..*|_[^=]*|~\$.*|(readme|licen[cs]e)(\.\w+)?", re.IGNORECASE)
_TABLE_LOGS = {"Delta": "_delta_log", "Iceberg": "metadata/*.metadata.json", "Hudi": ".hoodie"}
_MOST_NAMED = 5


def is_folder(path: str) -> bool:
    return os.path.isdir(os.path.expanduser(path))


def is_file(database: object, per_line: str | None) -> bool:
    """Whether DATABASE is a data file or a folder of them, as opposed to a database."""
    if not isinstance(database, str) or server_of(database):
        return False
    is_lines = bool(per_line) and not database.lower().endswith(".duckdb")
    return is_data_file(database) or is_lines or is_folder(database)


def is_data_member(name: PurePath) -> bool:
    """Whether a file within a folder or an archive is data."""
    return is_data_file(name.name) and not any(map(_BESIDE_DATA.fullmatch, name.parts))


def data_members(names: Iterable[PurePath], path: str, notes: list[str]) -> list[PurePath]:
    """Those files of a folder or an archive that are data. A note names the others that could be."""
    could_be = sorted(name for name in names if is_data_file(name.name))
    if skipped := [str(name) for name in could_be if not is_data_member(name)]:
        notes.append(f"Left out of {path}, by name: {first_few(skipped)}.")
    return list(filter(is_data_member, could_be))


def first_few(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED)


def matching_files(path: str, notes: list[str]) -> list[str]:
    """The files that a path, a glob or a folder means, in order of name."""
    whole = Path(os.path.expanduser(path)).absolute()
    if whole.is_dir():
        return _files_in(whole, path, notes)
    matches = [whole] if whole.is_file() else map(Path, glob.glob(os.path.expanduser(path), recursive=True))
    if files := sorted(str(match.absolute()) for match in matches if match.is_file()):
        return files
    raise InputError(f"There is no file {path}.")


def _files_in(folder: Path, path: str, notes: list[str]) -> list[str]:
    for kind, log in _TABLE_LOGS.items():
        if any(folder.glob(log)):
            raise InputError(f"{path} is a {kind} table, whose files may hold deleted rows. Export it as Parquet.")
    names = map(Path, glob.glob("**", root_dir=folder, recursive=True, include_hidden=True))
    filled = (name for name in names if (folder / name).is_file() and (folder / name).stat().st_size)
    files = sorted(str(folder / name) for name in data_members(filled, path, notes))
    if not files:
        raise InputError(f"The folder {path} holds no data file. The name of one ends in {EXTENSIONS}.")
    if len(kinds := sorted(set(map(extension, files)))) > 1:
        pattern = os.path.join(path, "**", "*" + "".join(PurePath(files[0]).suffixes[-1 - is_gzip(files[0]) :]))
        raise InputError(f"The folder {path} mixes {' and '.join(kinds)} files. Name one kind, as in '{pattern}'.")
    return files
