"""Writes the statements that ran, for --sql."""

import glob
import re
import shutil
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from sqlmine.db import checks
from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.engine import Engine
from sqlmine.db.quoting import literal
from sqlmine.db.steps import comment
from sqlmine.model.errors import RunError
from sqlmine.model.version import __version__
from sqlmine.results.atomic import atomic_path

# Settings, and statements on scratch tables, whose names alone have no quotes. Any other is taken to leave a trace.
_LEAVES_NOTHING = re.compile(
    r"$|(re)?set |use |declare |create temp|((create|drop) (table|view)( if exists)?|analyze|insert into) sqlmine_\w"
)
_COPIES = re.compile(r"sqlmine-spill-\w+")


def write_script(engine: Engine, select: str, path: Path, *, replace: bool) -> None:
    """`select` shows the result."""
    blocks = [f"-- Written by sqlmine {__version__} for {engine.name}. It stops unless the data is what it ran on."]
    blocks += [f"{comment(about)}{sql}{';' * bool(sql)}".rstrip() for about, sql in _statements(engine, select)]
    text, beside = "\n\n".join(blocks) + "\n", path.absolute().with_name(f"{path.name}.files")
    try:
        with atomic_path(path, replace=replace) as temporary:
            if isinstance(engine, DuckDB) and engine.scratch_folder.name in text:
                text = _with_copies(text, engine.scratch_folder, beside)
            temporary.write_text(text, encoding="utf-8", newline="")
        _remove_unused_copies(beside, text)
    except OSError as error:
        raise RunError(f"Could not write {path}: {error.strerror or error}.") from error


def _statements(engine: Engine, select: str) -> Iterator[tuple[str, str]]:
    """What is stored, dropped or shown waits on every check."""
    all_checks = [entry for entry in engine.script if isinstance(entry, checks.Check)]
    entries = iter(engine.script)
    for entry in entries:
        about, statement = entry
        if isinstance(entry, checks.Check):
            yield entry
            about, statement = next(entries)
            yield about, checks.guarded(engine, [statement], [entry])
        elif _LEAVES_NOTHING.match(statement):
            yield entry
        else:
            block = list(takewhile(lambda each: each[1] != "commit", entries)) if statement == "begin" else [entry]
            yield about or block[0][0], checks.guarded(engine, [sql for _, sql in block], all_checks)
    yield "The result in its printed order.", checks.shown(engine, select, all_checks)


def _with_copies(text: str, scratch: Path, beside: Path) -> str:
    """The run's unpacked files go when it ends, so the script reads copies of them."""
    copies = beside / scratch.name
    shutil.copytree(scratch, copies, ignore=lambda folder, _: ("lock", "locked") if folder == str(scratch) else ())
    old, new = (literal(glob.escape(str(each)))[1:-1] for each in (scratch, copies))
    note = f"-- It needs the unpacked copies of its input in the folder {beside.name!r}, beside it."
    return text.replace(old, new).replace("\n", f"\n{note}\n", 1)


def _remove_unused_copies(beside: Path, text: str) -> None:
    """Those of the script that this one replaced."""
    for copies in beside.glob("*"):
        if _COPIES.fullmatch(copies.name) and copies.name not in text:
            shutil.rmtree(copies)
