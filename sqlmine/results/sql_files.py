"""Writes compiled SQL to a file, or to a folder of files."""

from collections.abc import Mapping
from pathlib import Path

from sqlmine.model.errors import InputError, RunError
from sqlmine.results.atomic import atomic_path
from sqlmine.results.paths import check_target


def write_text(path: Path, text: str, *, replace: bool) -> None:
    check_target(path, replace=replace, inputs=[])
    try:
        with atomic_path(path, replace=replace) as temporary:
            temporary.write_bytes(text.encode())
    except OSError as error:
        raise RunError(f"Could not write {path}: {error.strerror}.") from error


def write_folder(folder: Path, files: Mapping[str, str], *, mark: str, step_mark: str, replace: bool) -> None:
    """Only files whose first line has the `mark` are replaced. Other files with the `step_mark` are removed."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = [folder / name for name in files]
        for path in paths:
            if path.is_file() and not _is_marked(path, mark):
                raise InputError(f"{path} exists, and sqlmine did not write it. Choose another name for --into.")
            check_target(path, replace=replace, inputs=[])
        stale = [path for path in folder.glob("*.sql") if replace and path not in paths and _is_marked(path, step_mark)]
        for path, text in zip(paths, files.values(), strict=True):
            write_text(path, text, replace=replace)
        for path in stale:
            path.unlink()
    except OSError as error:
        raise RunError(f"Could not write {folder}: {error.strerror}.") from error


def _is_marked(path: Path, mark: str) -> bool:
    with path.open("rb") as file:
        return mark.encode() in file.readline()
