"""sqlmine on DuckDB. The result goes into the table `result`, unless `into` says otherwise."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count
from tempfile import gettempdir

import duckdb

import sqlmine.api
from benchmarks.tasks import files


def python(database, clock, table=None, command="rules", **options):
    os.chdir(gettempdir())
    with clock():
        result = getattr(sqlmine, command)(database, table, **{"into": "result", **options})
    return {"rows": len(result)}


def file(database, clock, extension, table, **options):
    """Mine a copy of the table in a data file."""
    path = files.copy_of(database, table, extension)
    with clock():
        return {"rows": len(sqlmine.rules(path, **options))}


def _start(database, table, command="rules", **options):
    words = [sys.executable, "-m", "sqlmine", command, database, table]
    for name, value in {"into": "result", **options}.items():
        if value is not None:
            text = ",".join(value) if isinstance(value, list) else str(value)
            words += [f"--{name.replace('_', '-')}", *[text] * (value is not True)]
    return subprocess.Popen(words, cwd=gettempdir(), stdout=subprocess.DEVNULL)


def process(database, clock, **options):
    """The command line, from its start to its exit."""
    with clock():
        status = _start(database, **options).wait()
    if status:
        sys.exit(1)  # its message is the last line of the log


def interrupted(database, clock, every, **options):
    """Ctrl-C ever later, until a run finishes first. The time is the longest from the signal to the exit."""
    waits = []
    with clock():
        for moment in count(1, every):
            run = _start(database, **options, replace=True)
            with suppress(subprocess.TimeoutExpired):
                run.wait(moment)
                break
            start = time.perf_counter()
            run.send_signal(signal.SIGINT)
            run.wait()
            waits.append(time.perf_counter() - start)
    return {"seconds": max(waits, default=0), "note": " ".join(f"{wait:.2f}" for wait in waits)}


def attempt(database, clock, table, command="rules", **options):
    """A refusal is as good as an answer, if it names an option as the way out."""
    with clock():
        try:
            return {
                "rows": len(getattr(sqlmine, command)(database, table, into="result", **options)),
                "note": "answered",
            }
        except sqlmine.LimitError as refusal:
            if "--" not in str(refusal):
                raise
            return {"note": f"refused: {str(refusal).partition('. ')[0]}"}


def containing(database, clock, support, **options):
    """Ask about the item whose support is nearest to `support`."""
    wanted = f"{support} * (select max(tid) from sales)"
    item = _ask(database, f"select item from sales group by item order by abs(count(*) - {wanted}), item limit 1")
    return python(database, clock, containing=[str(item)], **options)


def told(database, clock, **options):
    """Mine at the least count in the table `rules`."""
    return python(database, clock, min_count=_ask(database, "select min(count) from rules"), **options)


def loop(database, clock, table, by, **options):
    """One run a group, on one connection."""
    with clock(), duckdb.connect(database) as connection:
        for number, (group,) in enumerate(connection.sql(f"select distinct {by} from {table}").fetchall()):
            connection.register("found", sqlmine.rules(connection, table, where=f"{by} = {group}", **options).arrow())
            store = "insert into result" if number else "create table result as"
            connection.execute(f"{store} select {group} as {by}, * from found")


def _ask(database, query):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.sql(query).fetchall()[0][0]
