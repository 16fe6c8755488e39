"""A folder for what does not fit in memory. Its lock dies with the process, so the next run knows a stale one."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = "sqlmine-spill-"


class SpillFolder:
    def __init__(self) -> None:
        for other in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
            _remove_if_stale(other)
        self.path = Path(tempfile.mkdtemp(prefix=_PREFIX))
        self._lock = FileLock(self.path / "lock", thread_local=False)
        self._lock.acquire()
        (self.path / "locked").touch()  # until now, the folder only looked stale

    def remove(self) -> None:
        self._lock.release()
        shutil.rmtree(self.path, ignore_errors=True)


def _remove_if_stale(folder: Path) -> None:
    with suppress(OSError):  # in use (a lock's Timeout is an OSError), just removed, or another user's
        if not folder.is_symlink() and (folder / "locked").exists():
            with FileLock(folder / "lock", timeout=0):
                shutil.rmtree(folder)
