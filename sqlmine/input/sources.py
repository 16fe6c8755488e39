"""Turns what the user points at (a table, query, file or frame) into a relation that the engine can read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlmine import expressions
from sqlmine.engines.base import NUMBERS, Column, Engine
from sqlmine.errors import InputError, nearest
from sqlmine.input.files import is_file
from sqlmine.input.frames import is_frame
from sqlmine.input.local import FILE_TABLE, check_file_options, local_rows
from sqlmine.input.tables import existing_table
from sqlmine.options import Options, flag
from sqlmine.quoting import quote
from sqlmine.runner import Runner

VALUE_COLUMN = "sqlmine_value"


@dataclass(frozen=True)
class Source:
    """`stable` says that a second reading gives the same rows. `value` is the column that --value computes."""

    relation: str
    columns: list[Column]
    stable: bool = False
    value: Column | None = None
    is_file: bool = False

    def column(self, name: str, option: str) -> Column:
        exact = [column for column in self.columns if column.name == name]
        found = exact or [column for column in self.columns if _folded(column.name) == _folded(name)]
        if len(found) > 1:
            raise InputError(f"{flag(option)} {name!r} could be {' or '.join(repr(each.name) for each in found)}.")
        if not found:
            known = [column.name for column in self.columns]
            advice = " To compute a column, use --query." * ("(" in name)
            advice += " If it is in another table, name that with --labels." * (option == "label")
            raise InputError(f"{flag(option)}: there is no column {name!r}. {nearest(name, known)}{advice}")
        return found[0]

    def pick(self, names: Sequence[str], option: str) -> list[Column]:
        return list(dict.fromkeys(self.column(name, option) for name in names))


def _folded(name: str) -> str:
    return name.strip().casefold()


def as_is(column: Column) -> str:
    """A column's values, with text compared and ordered by its bytes, whatever the database's collation."""
    return as_text(quote(column.name)) if column.kind == "text" else quote(column.name)


def as_text(expression: str) -> str:
    return f'cast({expression} as varchar) collate "C"'


def main_source(runner: Runner, database: Any, table: str | None, options: Options) -> Source:
    engine = runner.engine
    check_file_options(database, options)
    if is_frame(database) or is_file(database, options.basket_per_line):
        if table:
            raise InputError(f"A file or frame takes no TABLE, but {table!r} was given. --query knows it as data.")
        rows, stable = local_rows(runner, database, options), is_frame(database)
    elif options.basket_per_line:
        raise InputError("--basket-per-line reads a text file. For a column of a table, use --item-list.")
    elif bool(table) == bool(options.query):
        choices = "" if table else " " + nearest("", engine.tables())
        raise InputError(f"Give either TABLE or --query.{choices}")
    elif table:
        rows, found = existing_table(engine, table)
        stable = found.is_table and engine.frozen
    else:
        rows, stable = "", False
    if options.query:
        query = expressions.query(options.query, engine.dialect).sql(engine.dialect, comments=False)
        rows = f"({query}) as {FILE_TABLE}"

    where, value = (_typed_expression(engine, options, name) for name in ("where", "value"))
    view = runner.name("source")
    select = (
        f"select *{f', ({value}) as {VALUE_COLUMN}' if value else ''}\nfrom {rows}{f' where {where}' if where else ''}"
    )
    try:
        with engine.errors():
            engine.create_view(view, select, "The rows to mine.")
            columns = runner.columns(view)
    except InputError as error:
        if typed := [flag(name) for name in ("query", "where", "value") if name in options.given]:
            raise InputError(f"In {' or '.join(typed)}: {error}") from None
        raise
    amount = columns.pop() if value else None
    if amount and amount.kind not in NUMBERS:
        raise InputError(f"--value must be a number, but {options.value!r} is {amount.kind}.")
    return Source(
        view,
        columns,
        stable and not (options.query or where or value),
        amount,
        is_file(database, options.basket_per_line),
    )


def _typed_expression(engine: Engine, options: Options, name: str) -> str | None:
    if typed := options.given.get(name):
        return expressions.expression(typed, flag(name), engine.dialect).sql(engine.dialect, comments=False)
    return None
