"""Opens a Spark session for one run. It is a new one or a copy of the caller's, so its settings and views are ours."""

import re
import signal
import socket
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from typing import Any

from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkException
from pyspark.java_gateway import launch_gateway
from pyspark.sql import SparkSession

from sqlmine.db.addresses import describe
from sqlmine.db.templates import render
from sqlmine.model.errors import InputError, RunError

_SECONDS_TO_ANSWER = 5
_MASTER = re.compile(r"local(\[(\*|[1-9]\d*)(,\s*\d+)?]|-cluster\[.+])?|yarn|k8s://.+|spark://([^/@]+:\d+)")

# Unless spark-defaults.conf says otherwise. With Hive's catalog a table outlives the run, as it does in spark-sql.
_DEFAULTS = {
    "spark.app.name": "sqlmine",
    "spark.sql.catalogImplementation": "hive",
    "spark.ui.showConsoleProgress": "false",
}
_LOCAL_DEFAULTS = {"spark.driver.host": "127.0.0.1", "spark.ui.enabled": "false"}


def is_classic(session: Any) -> bool:
    return hasattr(type(session), "_get_j_spark_session_class")


def open_session(database: Any, stack: ExitStack) -> tuple[Any, Any]:
    """The run's session, and the caller's if there is one. `stack` ends whatever this starts."""
    if isinstance(database, str) and database.startswith("sc://"):
        first = _connect(database)
        is_callers = ";session_id=" in database
        stack.callback(first.client.close if is_callers else partial(_release, first))
        return stack.enter_context(_remote_copy(first)), first if is_callers else None
    if isinstance(database, str):
        master = re.sub("^spark:(?!//)", "", database)
        if not SparkContext._active_spark_context:
            return stack.enter_context(_application(master)), None
        database = SparkSession.builder.getOrCreate()
        if database.sparkContext.master != master:
            raise InputError("This process already runs Spark on another master. Pass that SparkSession instead.")
    if not hasattr(type(database), "createDataFrame"):
        raise InputError("Give the SparkSession, and a table's name. A Spark DataFrame gets one from createTempView.")
    if database.sparkContext._jsc is None if is_classic(database) else database.is_stopped:
        raise InputError("The SparkSession is stopped.")
    if is_classic(database):
        return SparkSession(database.sparkContext, database._jsparkSession.cloneSession()), database
    return stack.enter_context(_remote_copy(database)), database


def _connect(address: str) -> Any:
    try:
        from pyspark.sql.connect.session import SparkSession as RemoteSession

        return RemoteSession(address)
    except ImportError:
        raise InputError("Spark Connect needs more packages. Run: pip install 'pyspark[connect]'") from None
    except (PySparkException, ValueError):  # its text would repeat the address, token and all
        raise InputError("A Spark Connect address has the form sc://HOST:PORT/;name=value;name=value.") from None


@contextmanager
def _impatient(session: Any) -> Iterator[None]:
    """By default, the client would try a server that is down for ten minutes."""
    from pyspark.sql.connect.client.retries import DefaultPolicy

    before = session.client.get_retry_policies()
    session.client.set_retry_policies([DefaultPolicy(max_retries=4, max_backoff=1000)])
    try:
        yield
    finally:
        session.client.set_retry_policies(before)


@contextmanager
def _remote_copy(original: Any) -> Iterator[Any]:
    """The server frees checkpoints only when Java collects its garbage, which may be half an hour away. So ask now."""
    with _impatient(original):
        original.conf.get("spark.sql.ansi.enabled")  # the server knows a session only from its first request
        session = original.cloneSession()
        try:
            with _impatient(session), _active(session):
                yield session
        finally:
            if _release(session):
                with suppress(PySparkException):  # a server may forbid it
                    original.sql(render("db/spark/collect_garbage")).collect()


@contextmanager
def _active(session: Any) -> Iterator[None]:
    """pyspark gives a checkpoint to the thread's active session, whichever session made it."""
    thread = type(session)._active_session
    before, thread.session = session.getActiveSession(), session
    try:
        yield
    finally:
        thread.session = before


def _release(session: Any) -> bool:
    """Whether the server heard. `stop` would also stop a local server that the caller started."""
    session.client.set_retry_policies([])
    with closing(session.client), suppress(PySparkException):
        session.client.release_session()
        return True
    return False


@contextmanager
def _application(master: str) -> Iterator[SparkSession]:
    _check_master(master)
    with ExitStack() as stack:
        if not SparkContext._gateway:
            stack.enter_context(_quiet_java())
        settings = SparkConf().setMaster(master)
        for name, value in (_DEFAULTS | (_LOCAL_DEFAULTS if master.startswith("local") else {})).items():
            settings.setIfMissing(name, value)
        on_interrupt = signal.getsignal(signal.SIGINT)
        context = SparkContext(conf=settings)
        stack.callback(_stop, context)
        if signal.getsignal(signal.SIGINT) is not on_interrupt:  # pyspark's handler would outlive the context
            signal.signal(signal.SIGINT, on_interrupt)
        session = SparkSession(context)
        stack.callback(_stop, session)
        yield session


def _stop(spark: SparkContext | SparkSession) -> None:
    with suppress(Exception):  # Java may have died
        spark.stop()


def _check_master(master: str) -> None:
    """Spark itself would try a master that is down for a minute, and then not say why it stopped."""
    if not (match := _MASTER.fullmatch(master)):
        raise InputError(
            f"{describe(master)!r} is no Spark master. Use spark:local[2], spark:spark://HOST:7077, spark:yarn "
            "or spark:k8s://HOST:PORT."
        )
    for host, port in re.findall(r"\[?([^,\]]+)]?:(\d+)", match[4] or ""):
        with suppress(OSError, OverflowError), socket.create_connection((host, int(port)), _SECONDS_TO_ANSWER):
            return
    if match[4]:
        raise RunError(f"The Spark master at {match[4]} does not answer.")


@contextmanager
def _quiet_java() -> Iterator[None]:
    """A JVM that logs to a scratch file in place of the terminal."""
    with tempfile.TemporaryFile() as log:
        try:
            gateway = launch_gateway(popen_kwargs={"stdout": log, "stderr": log})  # type: ignore[no-untyped-call]
        except (PySparkException, OSError):
            log.seek(0)
            said = log.read().decode(errors="replace").strip().partition("\n")[0]
            raise RunError(
                f"Spark did not start. It needs Java 17 or later, on PATH or at JAVA_HOME. ({said})"
            ) from None
        try:
            SparkContext._ensure_initialized(gateway=gateway)
            gateway.jvm.System.setProperty("derby.stream.error.field", "java.lang.System.err")
            yield
        finally:
            SparkContext._gateway = SparkContext._jvm = SparkContext._active_spark_context = None
            gateway.shutdown()
            if gateway.proc:
                gateway.proc.communicate()  # it ends when its input closes
