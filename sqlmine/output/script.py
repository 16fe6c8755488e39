"""Writes the statements that ran, for --sql."""

import re
from pathlib import Path

from sqlmine.engines.base import Engine
from sqlmine.errors import RunError
from sqlmine.output.atomic import atomic_path
from sqlmine.version import __version__


def write_script(engine: Engine, last: tuple[str, str], path: Path, *, replace: bool) -> None:
    """`last` is the SELECT that shows the result, and its comment."""
    blocks = [
        f"-- Written by sqlmine {__version__} for {engine.name}. Its thresholds and plan fit the data that it ran on."
    ]
    for comment, statement in [*engine.script, last[::-1]]:
        lines = [f"-- {line}" for line in re.split(r"[\r\n]+", comment) if line]
        blocks.append("\n".join([*lines, f"{statement};"] if statement else lines))
    try:
        with atomic_path(path, replace=replace) as temporary:
            temporary.write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
    except OSError as error:
        raise RunError(f"Could not write {path}: {error.strerror}.") from error
