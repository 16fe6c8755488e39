"""Turns what pyspark raises, which is mostly a Java stack trace, into one line."""

import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from py4j.protocol import Py4JError, Py4JJavaError
from pyspark.errors import AnalysisException, PySparkException
from pyspark.logger import PySparkLogger

from sqlmine.model.errors import InputError, Interrupted, RunError, SqlmineError

_UNREACHABLE = "Spark does not answer: it is down, or the connection to it was lost."
# A symptom anywhere in the error, and what to say. `{}` is Spark's own statement of the cause.
_MESSAGES: dict[str, tuple[type[SqlmineError], str]] = {
    r"StatusCode.UNAVAILABLE|RETRIES_EXCEEDED|INVALID_HANDLE": (RunError, _UNREACHABLE),
    r"UNAUTHENTICATED|authentication token": (RunError, "The Spark Connect server wants another token."),
    r"CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND": (
        RunError,
        "Spark lost an executor that held one of the steps. Run again, with dynamic allocation off.",
    ),
    r"OutOfMemory|SPARK_OUT_OF_MEMORY": (RunError, "Spark: {} Give it more memory, or raise the support."),
    r"Another instance of Derby": (RunError, "Another Spark is using the catalog in ./metastore_db. Stop it first."),
    r"(?i:permission.denied)|AccessDenied|AccessControl|INSUFFICIENT_PERM|Mkdirs failed|ParentNotDir": (
        RunError,
        "Spark: {} It must be able to read the source, and for --into to write in the schema's folder.",
    ),
    r"SQLSTATE: 22": (InputError, "Spark: {}"),
}
_SECRET = re.compile(r"(?i)((?:token|password|pwd|secret|key|sig)=|bearer\s+|://[^/:@\s]+:(?=\S*@))[^\s;&@]+")


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise Interrupted("Interrupted.") from None
    except (PySparkException, Py4JError, ConnectionRefusedError) as error:
        raise _plain(error) from None


def _plain(error: Exception) -> SqlmineError:
    if isinstance(error.__context__, KeyboardInterrupt):  # py4j stumbles as it closes the line
        return Interrupted("Interrupted.")
    if not isinstance(error, PySparkException | Py4JJavaError):
        return RunError(_UNREACHABLE)
    try:
        text = str(error)
    except (Py4JError, OSError):  # the text is Java's to give
        return RunError(_UNREACHABLE)
    other = (InputError if isinstance(error, AnalysisException) else RunError, "Spark: {}")
    kind, message = next((found for symptom, found in _MESSAGES.items() if re.search(symptom, text)), other)
    return kind(message.format(_SECRET.sub(r"\1…", _cause(text))))


def _cause(text: str) -> str:
    """The innermost cause, without the names of Java's classes."""
    causes = re.findall(r"^(?:Caused by)?: (.+)", text, re.MULTILINE)
    line = causes[-1] if causes else text.strip().partition("\n")[0]
    line = re.sub(r"^.*\b(?:\w+\.)+\w+(?:Exception|Error)[:)] ", "", line)
    return re.split(r" SQLSTATE: |; line \d+ pos", line)[0].rstrip(".;") + "."


@contextmanager
def unlogged() -> Iterator[None]:
    """pyspark and py4j log an error, traceback and all, before they raise it."""

    def is_not_theirs(record: logging.LogRecord) -> bool:
        return not record.exc_info or not re.search("py4j|pyspark", record.pathname)

    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", module="pyspark")
        for logger in (logging.getLogger(), PySparkLogger.getLogger("SQLQueryContextLogger")):
            logger.addFilter(is_not_theirs)
            stack.callback(logger.removeFilter, is_not_theirs)
        yield
