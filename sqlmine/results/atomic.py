"""Writes a file all or nothing."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from sqlmine.model.errors import RunError


@contextmanager
def atomic_path(path: Path, *, replace: bool) -> Iterator[Path]:
    """A temporary path beside `path`, whose file takes that name if the block succeeds.

    Earlier temporary files for the same target are removed, so of two runs at once, only the later can succeed.
    """
    target = path.resolve()
    prefix = f".sqlmine-{sha256(os.fsencode(target.name)).hexdigest()[:16]}-"
    for leftover in target.parent.glob(f"{prefix}*.tmp"):
        with suppress(OSError):
            leftover.unlink()
    temporary = target.with_name(f"{prefix}{secrets.token_hex(8)}.tmp")
    try:
        yield temporary
        if not temporary.exists():
            raise RunError(f"Another run began to write {target}, so this one did not.")
        with temporary.open("r+b") as file:
            os.fsync(file.fileno())
        if replace:
            temporary.replace(target)
        else:
            _publish_new(temporary, target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def _publish_new(temporary: Path, target: Path) -> None:
    """A link, unlike a rename, fails if the name is taken."""
    try:
        os.link(temporary, target)
    except FileExistsError as error:
        raise RunError(f"{target} appeared during the run, and was left as it is. --replace overwrites it.") from error
    except OSError as error:
        hint = "On a drive without hard links, add --replace."
        raise RunError(f"Could not create {target}: {error.strerror}. {hint}") from error
