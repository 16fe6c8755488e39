"""Runs one call: opens the engine, lets the command build its result, and delivers it where it was asked for."""

import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from sqlmine import engines
from sqlmine.commands import by_basket, evaluate, mine, profile, report
from sqlmine.commands.call import Call, Outcome
from sqlmine.engines.base import Engine, TableName
from sqlmine.engines.duckdb import DuckDB
from sqlmine.errors import InputError, Interrupted, RunError
from sqlmine.expressions import names_in_sql
from sqlmine.input.stored import metadata_in
from sqlmine.options import Options
from sqlmine.output import export
from sqlmine.output.paths import check_output, check_target
from sqlmine.output.pmml import check_pmml
from sqlmine.output.preview import Preview
from sqlmine.output.script import write_script
from sqlmine.output.store import Targets
from sqlmine.result import Result
from sqlmine.runner import Runner

if TYPE_CHECKING:
    import pyarrow

_EXPORT_MEMORY = 2**30  # past this, sorting the result of a server spills to disk

COMMANDS: dict[str, Callable[[Call], Outcome]] = {
    "rules": mine.mine,
    "itemsets": mine.mine,
    "profile": profile.profile,
    "recommend": by_basket.recommend,
    "evaluate": evaluate.evaluate,
    "baskets": by_basket.baskets,
    "report": report.report,
}


def run(
    database: Any,
    table: str | None,
    options: Options,
    *,
    progress: Callable[[str], None] = lambda _: None,
    show: Callable[[list[Preview]], None] | None = None,
) -> Result:
    """With `show`, which is given the first rows, the rest never leave the database."""
    start = time.perf_counter()
    database, table = (os.fspath(each) if isinstance(each, os.PathLike) else each for each in (database, table))
    if not isinstance(table, str | None):
        raise InputError("TABLE is a table's name. A data frame is given in place of the database.")
    sides = [each for each in (options.rules, options.taxonomy, options.labels) if isinstance(each, str)]
    try:
        with engines.connect(database, options) as engine:
            named = [*filter(None, [table]), *sides]
            in_views = engine.files_in_views() if options.replace and (options.output or options.sql) else []
            inputs = [*([database] if isinstance(database, str) else []), *named, *in_views]
            inputs += names_in_sql(engine, options)
            _check_files(options, inputs)
            targets = Targets(engine, options, named)
            runner = Runner(engine, progress)
            outcome = COMMANDS[options.command](Call(runner, database, table, options))
            result = _deliver(runner, database, options, outcome, inputs, targets, show)
    except KeyboardInterrupt:
        raise Interrupted("Interrupted.") from None
    result.summary.seconds = time.perf_counter() - start
    return result


def _check_files(options: Options, inputs: list[str]) -> None:
    if options.output:
        kind = "rules" if options.command in ("evaluate", "report") else options.command
        check_output(Path(options.output), replace=options.replace, inputs=inputs, kind=kind)
        if options.output.lower().endswith(".pmml"):
            check_pmml(options.given)
    if options.sql:
        is_output = os.path.realpath(options.sql) == os.path.realpath(options.output or "")
        if is_output or Path(options.sql).suffix.lower() in (".duckdb", ".db"):
            raise InputError(f"--sql writes a script, so it cannot be {options.sql}.")
        check_target(Path(options.sql), replace=options.replace, inputs=inputs)


def _deliver(
    runner: Runner,
    database: Any,
    options: Options,
    outcome: Outcome,
    inputs: list[str],
    targets: Targets,
    show: Callable[[list[Preview]], None] | None,
) -> Result:
    engine, summary = runner.engine, outcome.summary
    summary.notes = list(runner.notes)
    runner.progress("Writing the result")
    if targets.steps:
        targets.keep_steps(targets.steps, outcome.steps, outcome.metadata)
    typed = runner.columns(outcome.rows)
    columns = [column.name for column in typed]
    if targets.into:
        summary.rows = targets.store(targets.into, outcome.rows, outcome.metadata)
        summary.notes.append(f"Stored in {options.into}.")
        table = engine.spell_table(targets.into)
    else:
        kept = runner.keep(outcome.rows) if isinstance(outcome.rows, str) else outcome.rows
        table, summary.rows = kept.name, kept.rows

    def ordered(limit: int | None = None) -> tuple[str, str]:
        template = "result/first_rows" if limit else "result/ordered"
        select, comment = runner.select(
            template, table="sqlmine_result", columns=typed, order=outcome.order, limit=limit
        )
        return select.replace("sqlmine_result", table, 1), comment

    if options.sql:
        write_script(engine, ordered(), Path(options.sql), replace=options.replace)
    if options.output:
        summary.notes.append(f"Written to {options.output}.")
    if outcome.hint and not summary.rows:
        summary.reason, summary.hint = outcome.hint()
    _export(engine, table, options, outcome, runner.progress)

    rows = None if show or options.into else engine.download(ordered()[0]).read_all()
    load = _loader(database, options, targets.into, ordered()[0], outcome.metadata) if targets.into else lambda: rows
    sections = [Preview(names, cells, title=title) for title, names, cells in outcome.sections]
    result = Result(columns, summary, outcome.metadata, outcome.order, load, inputs, sections, outcome.title)
    if show and not (options.into or options.output or options.format):
        show([*sections, result.preview(lambda limit: engine.fetch(ordered(limit)[0]))])
    return result


def _export(engine: Engine, table: str, options: Options, outcome: Outcome, progress: Callable[[str], None]) -> None:
    if not (options.output or options.format):
        return
    with _in_duckdb(engine, table) as (local, table):
        if options.output:
            export.export(
                local.connection, table, outcome.order, outcome.metadata, Path(options.output), replace=options.replace
            )
        if options.format:
            progress("")
            sys.stdout.flush()
            format: Literal["csv", "jsonl"] = "csv" if options.format == "csv" else "jsonl"
            if hasattr(sys.stdout, "buffer"):
                export.stream(local.connection, table, outcome.order, format, sys.stdout.buffer)
            else:  # a notebook's takes only text
                export.stream(local.connection, table, outcome.order, format, out := io.BytesIO())
                sys.stdout.write(out.getvalue().decode())


@contextmanager
def _in_duckdb(engine: Engine, table: str) -> Iterator[tuple[DuckDB, str]]:
    """Every file is written by DuckDB, so a server's result is first streamed into a scratch one."""
    if isinstance(engine, DuckDB):
        yield engine, table
        return
    with closing(DuckDB.open(memory=_EXPORT_MEMORY)) as local, local.errors():
        local.upload("downloaded", engine.download(f"select * from {table}"))
        local.execute("create temp table result as select * from downloaded")
        yield local, "result"


def _loader(
    database: Any, options: Options, table: TableName, select: str, metadata: dict[str, Any]
) -> Callable[[], "pyarrow.Table"]:
    """Reads the table that `into=` stored, if it is still this run's."""
    place = os.path.abspath(database) if isinstance(database, str) and not engines.server_of(database) else database

    def load() -> "pyarrow.Table":
        with engines.connect(place, Options(options.command, {})) as engine:
            existing = engine.at(table)
            if not existing or metadata_in(existing.comment) != metadata:
                raise RunError(
                    f"The table {options.into!r} was dropped or replaced after this result was stored in it."
                )
            return engine.download(select).read_all()

    return load
