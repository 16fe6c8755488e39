"""Runs one call: opens the engine, lets the command build its result, and delivers it where it was asked for."""

import io
import os
import shlex
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from sqlmine.commands import baskets, compare, evaluate, mine, profile, recommend, report, sequences, substitutes
from sqlmine.commands.call import Call, Outcome
from sqlmine.commands.options import Options
from sqlmine.db.addresses import describe, server_of
from sqlmine.db.connecting import connect, scratch_duckdb
from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.engine import Engine, TableName
from sqlmine.db.runner import Runner
from sqlmine.model import kinds
from sqlmine.model.errors import InputError, Interrupted, RunError
from sqlmine.model.specs import Output, Resources, Shape, UserSql
from sqlmine.results import export
from sqlmine.results.flat import Flat, flatten
from sqlmine.results.metadata import in_layout, metadata_in
from sqlmine.results.paths import check_output, check_target, format_of
from sqlmine.results.pmml import check_pmml
from sqlmine.results.preview import Preview
from sqlmine.results.result import Result
from sqlmine.results.screen import first_screen
from sqlmine.results.script import write_script
from sqlmine.results.store import Targets
from sqlmine.results.workbook import check_fits
from sqlmine.sources import user_sql
from sqlmine.sources.frames import BASKETS_COLUMN, is_list_of_baskets
from sqlmine.sources.local import is_local

if TYPE_CHECKING:
    import pyarrow

#: For each command, the function that builds its result, and the kind of that result.
COMMANDS: dict[str, tuple[Callable[[Call], Outcome], kinds.ResultKind]] = {
    "rules": (mine.mine, kinds.RULES),
    "itemsets": (mine.mine, kinds.ITEMSETS),
    "substitutes": (substitutes.substitutes, kinds.SUBSTITUTES),
    "compare": (compare.compare, kinds.CHANGES),
    "sequences": (sequences.sequences, kinds.SEQUENCES),
    "profile": (profile.profile, kinds.PROFILE),
    "recommend": (recommend.recommend, kinds.OFFERS),
    "backtest": (recommend.backtest, kinds.BACKTEST),
    "evaluate": (evaluate.evaluate, kinds.RECOUNTED),
    "baskets": (baskets.baskets, kinds.BASKETS),
    "report": (report.report, kinds.RULES),
}
_EXPORT_MEMORY = 2**30  # past this, sorting the result of a server spills to disk
_STAND_IN = "sqlmine_result"


def run(
    database: Any,
    table: Any,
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
    options = _with_implied_shape(database, options)
    build, kind = COMMANDS[options.command]
    output = options.spec(Output)
    try:
        with _engine_for(database, options) as engine:
            engine.is_scripted = bool(output.sql)
            runner = Runner(engine, progress, trace=lambda line: print(line, file=sys.stderr, flush=True))
            call = Call(runner, database, table, options, kind)
            tables, inputs = _inputs(call, output)
            _check_files(call, output, inputs)
            targets = Targets(runner, output, tables)
            result = _deliver(call, build(call), inputs, targets, show)
    except KeyboardInterrupt:
        raise Interrupted("Interrupted.") from None
    result.summary.seconds = time.perf_counter() - start
    return result


def _with_implied_shape(database: Any, options: Options) -> Options:
    shape = options.spec(Shape)
    if not is_list_of_baskets(database) or shape.item_list:
        return options
    if shape:
        raise InputError("A list of lists or sets is baskets as it stands. Leave out the shape options.")
    return options.changed(item_list=BASKETS_COLUMN)


def _engine_for(database: Any, options: Options) -> AbstractContextManager[Engine]:
    output = options.spec(Output)
    local, stores = is_local(database, options.spec(Shape)), bool(output.into or output.keep_steps)
    if isinstance(database, str | None) and not database:
        raise InputError("DATABASE is missing. Give a path, address, connection or data frame.")
    if local and stores:
        raise InputError("--into and --keep-steps need a database. To save what a file or frame gives, use --output.")
    return connect(None if local else database, options.spec(Resources), write=stores)


def _inputs(call: Call, output: Output) -> tuple[list[str], list[str]]:
    """The names of tables that the call reads; and every name that could be a file that it reads, the source first."""
    engine, given = call.runner.engine, call.options.given
    named = [call.table, *(given.get(name) for name in ("rules", "taxonomy", "labels"))]
    tables = [each for each in named if isinstance(each, str)]
    in_views = engine.files_in_views() if output.replace and (output.output or output.sql) else []
    in_sql = user_sql.names_in(call.options.spec(UserSql), engine.name)
    return tables, [call.database if isinstance(call.database, str) else "", *tables, *in_views, *in_sql]


def _check_files(call: Call, output: Output, inputs: list[str]) -> None:
    if output.output:
        check_output(Path(output.output), replace=output.replace, inputs=inputs, kind=call.kind)
        if output.output.lower().endswith(".pmml"):
            check_pmml(call.options.given)
    if output.sql:
        is_output = os.path.realpath(output.sql) == os.path.realpath(output.output or "")
        if is_output or Path(output.sql).suffix.lower() in (".duckdb", ".db"):
            raise InputError(f"--sql writes a script, so it cannot be {output.sql}.")
        check_target(Path(output.sql), replace=output.replace, inputs=inputs)


def _deliver(
    call: Call, outcome: Outcome, inputs: list[str], targets: Targets, show: Callable[[list[Preview]], None] | None
) -> Result:
    runner, engine, output, summary = call.runner, call.runner.engine, call.options.spec(Output), outcome.summary
    summary.notes = list(runner.notes)
    runner.progress("Writing the result")
    metadata = in_layout(outcome.metadata, flat=output.flat)
    table, summary.rows, flat = _computed(runner, outcome, output, targets, metadata)
    if targets.into:
        summary.notes.append(f"Stored in {output.into}.")
    columns = engine.columns(table)

    def in_order(template: str, table: str, **parameters: Any) -> str:
        """The table's name is in the engine's dialect already, so it must not be translated."""
        step = runner.step(template, rows=_STAND_IN, order=outcome.order, **parameters)
        return step.select.replace(f" {_STAND_IN}", f" {table}", 1)

    every_row = flat.select(outcome.order).select if flat else in_order("db/ordered", table, limit=None)
    if output.sql:
        write_script(engine, every_row, Path(output.sql), replace=output.replace)
    if output.output:
        summary.notes.append(f"Written to {output.output}.")
    if outcome.hint and not summary.rows:
        summary.reason, summary.hint = outcome.hint()
    if output.output or output.format:
        _export(call, table, output, outcome)

    if targets.into and flat:
        every_row = in_order("results/flat/ordered", engine.spell_table(targets.into), members=flat.members)
    rows = None if show or targets.into else engine.download(every_row).read_all()
    load = _loader(call.database, targets.into, every_row, metadata) if targets.into else lambda: rows
    names = flat.names if flat else [column.name for column in columns]
    result = Result(names, summary, metadata, outcome.order, load, inputs, outcome.sections, outcome.title, output.flat)
    if show and not (output.into or output.output or output.format):
        show([*outcome.sections, first_screen(runner, table, result.layout)])
    return result


def _computed(
    runner: Runner, outcome: Outcome, output: Output, targets: Targets, metadata: dict[str, Any]
) -> tuple[str, int, Flat | None]:
    """Computes and stores the result. Gives a table of it with lists, its row count, and for --flat, its layout."""
    is_workbook = format_of(Path(output.output)) == "xlsx" if output.output else False
    kept = flat = None
    if output.flat or is_workbook:  # what cannot be flat, or is too large for a sheet, fails before anything is written
        kept = runner.keep(outcome.rows)
        layout = flatten(runner, kept, metadata)
        flat = layout if output.flat else None
        if is_workbook:
            check_fits(kept.rows, len(layout.names))
    if targets.steps:
        targets.keep_steps(targets.steps, outcome.steps, in_layout(metadata, flat=False))
    if targets.into:
        count = targets.store(targets.into, flat.select() if flat else kept or outcome.rows, metadata)
        if not flat:
            return runner.engine.spell_table(targets.into), count, None
    kept = kept or runner.keep(outcome.rows)
    return kept.name, kept.rows, flat


def _export(call: Call, table: str, output: Output, outcome: Outcome) -> None:
    runner, summary = call.runner, outcome.summary
    with _in_duckdb(runner.engine, table) as (local, table):
        con, order, metadata = local.connection, outcome.order, outcome.metadata
        if output.output:
            path, about = Path(output.output), dict(metadata)
            if summary.hint and format_of(path) == "html":  # a page is passed on, so it names no folder and no server
                about["hint"] = [
                    summary.reason,
                    summary.hint.replace(shlex.quote(describe(call.database)), "DATABASE", 1),
                ]
            export.export(con, table, order, about, path, replace=output.replace, flat=output.flat)
        if output.format:
            runner.progress("")
            sys.stdout.flush()
            if output.flat:
                table, order = export.flat_table(con, table, order, metadata), ()
            format: Literal["csv", "jsonl"] = "csv" if output.format == "csv" else "jsonl"
            if hasattr(sys.stdout, "buffer"):
                export.stream(con, table, order, format, sys.stdout.buffer)
            else:  # a notebook's takes only text
                export.stream(con, table, order, format, out := io.BytesIO())
                sys.stdout.write(out.getvalue().decode())


@contextmanager
def _in_duckdb(engine: Engine, table: str) -> Iterator[tuple[DuckDB, str]]:
    """Every file is written by DuckDB, so a server's result is first streamed into a scratch one."""
    if isinstance(engine, DuckDB):
        yield engine, table
        return
    with scratch_duckdb(_EXPORT_MEMORY) as local:
        local.upload("downloaded", engine.download(f"select * from {table}"))
        local.execute("create temp table result as select * from downloaded")
        yield local, "result"


def _loader(database: Any, table: TableName, select: str, metadata: dict[str, Any]) -> Callable[[], "pyarrow.Table"]:
    """Reads the table that `into=` stored, if it is still this run's."""
    place = os.path.abspath(database) if isinstance(database, str) and not server_of(database) else database

    def load() -> "pyarrow.Table":
        with connect(place) as engine:
            existing = engine.at(table)
            if not existing or metadata_in(existing.comment) != metadata:
                raise RunError(f"The table {str(table)!r} was dropped or replaced after this result was stored in it.")
            return engine.download(select).read_all()

    return load
