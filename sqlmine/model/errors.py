"""The errors that sqlmine raises, each with the exit status of the command line."""

from collections.abc import Iterable
from difflib import get_close_matches


class SqlmineError(Exception):
    """The base class of every error that sqlmine raises on purpose."""

    exit_status = 1


class InputError(SqlmineError):
    """The call or its input is wrong: for example, an option has a bad value, or a column does not exist."""

    exit_status = 2


class LimitError(InputError):
    """The job would pass one of the stated limits. The message says how to stay within it."""


class RunError(SqlmineError):
    """The call was sound, but something failed while it ran: for example, the disk filled or a connection was lost."""


class Interrupted(SqlmineError, KeyboardInterrupt):
    """The user pressed Ctrl-C."""

    exit_status = 130


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the known names most like `name`, or the first few if none is like it."""
    by_folded: dict[str, str] = {}
    for candidate in known:
        by_folded.setdefault(candidate.strip().casefold(), candidate)
    close = get_close_matches(name.strip().casefold(), by_folded, n=3, cutoff=0.5)
    if close:
        return f"Did you mean {' or '.join(repr(by_folded[match]) for match in close)}?"
    shown = [repr(candidate) for candidate in list(by_folded.values())[:12]]
    return f"There are: {', '.join(shown)}{', …' * (len(by_folded) > len(shown))}." if shown else "There are none."
