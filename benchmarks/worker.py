"""Runs one job in this process, and writes its figures to a file. The job is read from standard input."""

import json
import os
import resource
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import duckdb

_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


def fingerprint(connection: duckdb.DuckDBPyConnection) -> dict[str, Any]:
    """Of the table `result`, whatever its order. Floating columns are left out: they follow from the counts."""
    table = connection.table("result")
    exact = sorted(name for name, kind in zip(table.columns, table.types, strict=True) if kind != "double")
    cells = ", ".join(f'"{name}"::varchar' for name in exact)
    [(rows, total)] = connection.sql(f"select count(*), sum(hash(concat_ws('|', {cells}))) from result").fetchall()
    return {"rows": rows, "fingerprint": str(total)}


def work(
    task: str, database: str, options: dict[str, Any], cap: float, compare: bool, checkout: str | None
) -> dict[str, Any]:
    figures = {}
    if checkout:
        sys.path.insert(0, checkout)
        os.environ["PYTHONPATH"] = checkout

    @contextmanager
    def clock() -> Iterator[None]:
        signal.setitimer(signal.ITIMER_REAL, cap)  # with no handler, this ends the process even inside C code
        start = time.perf_counter()
        yield
        figures["seconds"] = time.perf_counter() - start
        signal.setitimer(signal.ITIMER_REAL, 0)
        peaks = (resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        figures["megabytes"] = max(peaks) / _MEGABYTE

    module, function = task.split(".")
    with duckdb.connect(database) as connection:
        connection.execute("drop table if exists result")
    facts = getattr(import_module(f"benchmarks.tasks.{module}"), function)(database, clock, **options)
    if compare:
        with duckdb.connect(database, read_only=True) as connection:
            figures |= fingerprint(connection)
    return figures | (facts or {})


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(work(**json.load(sys.stdin))))
