"""Opens the rows to mine: a table, a query, a file or a frame, less those that --where leaves out."""

import shlex
from dataclasses import replace
from typing import Any

from sqlmine.db import checks
from sqlmine.db.engine import NUMBERS
from sqlmine.db.runner import Runner
from sqlmine.model.errors import InputError, nearest
from sqlmine.model.formats import format_of
from sqlmine.model.specs import InputSpec
from sqlmine.model.words import flag
from sqlmine.sources import user_sql
from sqlmine.sources.files.paths import is_file
from sqlmine.sources.files.reading import FILE_TABLE, folded
from sqlmine.sources.local import is_local, local_rows
from sqlmine.sources.source import Source
from sqlmine.sources.tables import existing_table


def main_source(runner: Runner, database: Any, table: str | None, spec: InputSpec) -> Source:
    engine, earlier = runner.engine, len(runner.engine.script)
    typed = user_sql.checked(spec.user_sql, engine.name)
    given = _given_rows(runner, database, table, spec)
    selected, denied = engine.readable_columns(str(given.relation)) if table else ("*", [])
    if denied and "*" in spec.named_columns:
        runner.notes.append(f"Left out the columns that the role may not read: {', '.join(denied)}.")
    computed = [name for name in (*user_sql.NUMBERS, *user_sql.CONDITIONS) if name in typed]
    select = f"select {selected}" + "".join(f", ({typed[name].sql}) as sqlmine_{name}" for name in computed)
    select += f"\nfrom ({typed['query'].sql}) as {FILE_TABLE}" if "query" in typed else f"\nfrom {given.relation}"
    select += f"\nwhere ({typed['where'].sql})" if "where" in typed else ""
    try:
        with engine.errors():
            engine.create_view(view := runner.name("source"), select, "The rows to mine.")
            columns = runner.columns(view)
    except InputError as error:
        if not typed:
            raise
        is_no_select = "query" in typed and not typed["query"].tree and "syntax" in str(error).lower()
        advice = " --query must be one SELECT." * is_no_select
        raise InputError(f"In {' or '.join(map(flag, typed))}: {error}{advice}") from None
    found = {name: columns.pop() for name in reversed(computed)}
    for name, column in found.items():
        is_number = name in user_sql.NUMBERS
        if column.kind not in ((*NUMBERS, *["money"] * (name == "value")) if is_number else ["boolean"]):
            wanted = "a number" if is_number else "a condition"
            raise InputError(f"{flag(name)} must be {wanted}, but {getattr(spec.user_sql, name)!r} is {column.kind}.")
    source = replace(given, relation=view, columns=columns, stable=given.stable and not typed, denied=denied)
    of_baskets = (typed[name] for name in ("weight", *user_sql.CONDITIONS) if name in typed)
    computed_from = frozenset(folded(column) for each in of_baskets for column in each.columns)
    source = replace(source, computed=found, computed_from=computed_from)
    if not engine.is_scripted:
        return source
    if source.is_file:
        checks.check_unpacked(runner, database, engine.script[earlier:])
    return _checked(runner, source, spec)


def _given_rows(runner: Runner, database: Any, table: str | None, spec: InputSpec) -> Source:
    """Its columns are not known yet."""
    engine = runner.engine
    if is_local(database, spec.shape):
        if table and isinstance(database, str) and format_of(database) == "workbook":
            raise InputError(f"A workbook takes no TABLE. Name its sheet with --sheet {shlex.quote(table)}.")
        if table:
            raise InputError(f"A file or frame takes no TABLE, but {table!r} was given. --query knows it as data.")
        from_file = is_file(database, spec.shape.per_line)
        return Source(
            FILE_TABLE, [], not from_file, is_file=from_file, written_names=local_rows(runner, database, spec)
        )
    if spec.shape.per_line:
        way = (
            "For a column of a table, use --item-list"
            if spec.shape.basket_per_line
            else "For a table, use --entity and --time"
        )
        raise InputError(f"{flag(spec.shape.per_line)} reads a text file. {way}.")
    if bool(table) == bool(spec.user_sql.query):
        choices = "" if table else " " + nearest("", engine.tables())
        raise InputError(f"Give either TABLE or --query.{choices}")
    if not table:
        return Source("", [])
    rows, found = existing_table(engine, table)
    return Source(rows, [], stable=found.is_table and engine.frozen)


def _checked(runner: Runner, source: Source, spec: InputSpec) -> Source:
    """A basket without columns of its own has its row's number. That matters only if it is shown or sampled by."""
    reads_all = "*" in spec.named_columns or spec.shape.per_line or not spec.shape
    basket = [column.name for column in source.pick(spec.shape.basket, spec.shape.unit)]
    return source.checked(
        runner,
        "the source",
        None if reads_all else spec.named_columns,
        numbered=not basket and bool(spec.sample or spec.shows_baskets),
        drawn_by=basket if spec.sample else (),
    )
