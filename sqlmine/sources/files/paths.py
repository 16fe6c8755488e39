"""Which local files a path means, and the format of each."""

import glob
import os
import re
from pathlib import Path, PurePath

from sqlmine.db.addresses import server_of
from sqlmine.model.errors import InputError
from sqlmine.model.formats import EXTENSIONS, extension, is_data_file, is_gzip

# What programs and people leave beside data. Spark's _SUCCESS is such a name, but its partition _day=1 is not.
_BESIDE_DATA = re.compile(r"\..*|_[^=]*|~\$.*|(readme|licen[cs]e)(\.\w+)?", re.IGNORECASE)
_TABLE_LOGS = {"Delta": "_delta_log", "Iceberg": "metadata/*.metadata.json", "Hudi": ".hoodie"}


def is_folder(path: str) -> bool:
    return os.path.isdir(os.path.expanduser(path))


def is_file(database: object, basket_per_line: bool) -> bool:
    """Whether DATABASE is a data file or a folder of them, as opposed to a database."""
    if not isinstance(database, str) or server_of(database):
        return False
    is_lines = basket_per_line and not database.lower().endswith(".duckdb")
    return is_data_file(database) or is_lines or is_folder(database)


def is_data_member(name: PurePath) -> bool:
    """Whether a file within a folder or an archive is data."""
    return is_data_file(name.name) and not any(map(_BESIDE_DATA.fullmatch, name.parts))


def matching_files(path: str) -> list[str]:
    """The files that a path, a glob or a folder means, in order of name."""
    whole = Path(os.path.expanduser(path)).absolute()
    if whole.is_dir():
        return _files_in(whole, path)
    matches = [whole] if whole.is_file() else map(Path, glob.glob(os.path.expanduser(path), recursive=True))
    if files := sorted(str(match.absolute()) for match in matches if match.is_file()):
        return files
    raise InputError(f"There is no file {path}.")


def _files_in(folder: Path, path: str) -> list[str]:
    for kind, log in _TABLE_LOGS.items():
        if any(folder.glob(log)):
            raise InputError(f"{path} is a {kind} table, whose files may hold deleted rows. Export it as Parquet.")
    names = map(Path, glob.glob("**", root_dir=folder, recursive=True))
    found = [folder / name for name in names if is_data_member(name)]
    files = sorted(str(file) for file in found if file.is_file() and file.stat().st_size)
    if not files:
        raise InputError(f"The folder {path} holds no data file. The name of one ends in {EXTENSIONS}.")
    if len(kinds := sorted(set(map(extension, files)))) > 1:
        pattern = os.path.join(path, "**", "*" + "".join(PurePath(files[0]).suffixes[-1 - is_gzip(files[0]) :]))
        raise InputError(f"The folder {path} mixes {' and '.join(kinds)} files. Name one kind, as in '{pattern}'.")
    return files
