"""Refuses, before any mining, a file that could not or must not be written."""

import glob
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from sqlmine.model.errors import InputError
from sqlmine.model.kinds import BACKTEST, ITEMSETS, RULES, ResultKind
from sqlmine.sources.files.paths import is_data_member, is_folder

_FORMATS = ("csv", "jsonl", "parquet", "html", "pmml", "xlsx")
PATTERN_FORMATS = ("html", "pmml")


def check_output(path: Path, *, replace: bool, inputs: Sequence[str], kind: ResultKind) -> None:
    check_kind(path, kind)
    check_target(path, replace=replace, inputs=inputs)
    if format_of(path) == "html":
        from sqlmine.results.report import require_plotting

        require_plotting()


def check_kind(path: Path, kind: ResultKind) -> None:
    format, has_report = format_of(path), bool(kind.sides) or kind is BACKTEST
    way_out = f"Save this result as {'.html, ' * has_report}.csv, .xlsx or .parquet."
    if format == "pmml" and kind.name not in (RULES.name, ITEMSETS.name):
        raise InputError(f"A result of {kind.name} has no .pmml file, which holds rules or itemsets. {way_out}")
    if format == "html" and not has_report:
        raise InputError(f"A result of {kind.name} has no .html report. {way_out}")


def check_target(path: Path, *, replace: bool, inputs: Sequence[str]) -> None:
    try:
        _check_target(path, replace, inputs)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def format_of(path: Path) -> str:
    format = path.suffix.lower().removeprefix(".")
    if format not in _FORMATS:
        raise InputError(f"Cannot tell the format of {path}. End its name in one of .{', .'.join(_FORMATS)}.")
    return format


def _check_target(path: Path, replace: bool, inputs: Sequence[str]) -> None:
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {folder}.")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise InputError(f"Cannot write {path}: the folder {folder} is not writable.")
    if os.path.lexists(path) and not path.is_file():
        raise InputError(f"Cannot write {path}: it exists, and is not a file.")
    if path.is_file() and any(path.samefile(file) for name in inputs for file in _files_named(name)):
        raise InputError(f"{path} is an input of this run, and is never overwritten. Choose another name.")
    for name in _folders(inputs):
        read = Path(os.path.realpath(os.path.expanduser(name)))
        if folder.is_relative_to(read) and is_data_member(folder.relative_to(read) / path.name):
            raise InputError(f"{path} is in the input folder {name}, and would be read as data. Write it elsewhere.")
    if path.is_file() and not replace:
        raise InputError(f"{path} exists. Add --replace to overwrite it, or choose another name.")


def _folders(inputs: Sequence[str]) -> list[str]:
    """The first input is the source. Any other needs a slash to be a folder, and not a table."""
    return [name for name in [*inputs[:1], *filter(os.path.dirname, inputs)] if name and is_folder(name)]


def _files_named(name: str) -> Iterator[str]:
    name = os.path.expanduser(name)
    in_folder = glob.glob(os.path.join(glob.escape(name), "**"), recursive=True) if os.path.isdir(name) else []
    return filter(os.path.exists, [name, *glob.glob(name, recursive=True, include_hidden=True), *in_folder])
