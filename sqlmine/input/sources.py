"""Turns what the user points at (a table, query, file or frame) into a relation that the engine can read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlmine import checks, expressions, templates
from sqlmine.engines.base import NUMBERS, Column, Engine
from sqlmine.errors import InputError, nearest
from sqlmine.input.files import is_file
from sqlmine.input.frames import is_frame
from sqlmine.input.local import FILE_TABLE, check_file_options, local_rows
from sqlmine.input.tables import existing_table
from sqlmine.options import SHAPES, Options, flag
from sqlmine.quoting import quote
from sqlmine.runner import Runner

VALUE_COLUMN = "sqlmine_value"


@dataclass
class Source:
    """`stable` says that a second reading gives the same rows. `value` is the column that --value computes.

    `denied` are the columns that the role may not read. For a script, `relation` has only the columns that are used.
    """

    relation: str
    columns: list[Column]
    stable: bool = False
    value: Column | None = None
    is_file: bool = False
    denied: Sequence[str] = ()
    written_names: Mapping[str, str] = field(default_factory=dict)

    def written(self, column: Column) -> str:
        """DuckDB numbers a column whose name differs from another's only in case. This is its name as written."""
        return self.written_names.get(column.name, column.name)

    def column(self, name: str, option: str) -> Column:
        exact = [column for column in self.columns if name in (column.name, self.written(column))]
        found = exact or [column for column in self.columns if _folded(column.name) == _folded(name)]
        if len(found) > 1:
            raise InputError(f"{flag(option)} {name!r} could be {' or '.join(repr(each.name) for each in found)}.")
        if not found and _folded(name) in map(_folded, self.denied):
            raise InputError(f"{flag(option)}: permission denied. The role needs SELECT on the column {name!r}.")
        if not found:
            known = [column.name for column in self.columns]
            advice = " To compute a column, use --query." * ("(" in name)
            advice += " If it is in another table, name that with --labels." * (option == "label")
            raise InputError(f"{flag(option)}: there is no column {name!r}. {nearest(name, known)}{advice}")
        return found[0]

    def pick(self, names: Sequence[str], option: str) -> list[Column]:
        return list(dict.fromkeys(self.column(name, option) for name in names))

    def check_in_script(self, runner: Runner, what: str, used: Sequence[str] | None, **how: Any) -> None:
        """From now on, read the rows that the script checks. `used` are columns or their fields; None is all."""
        wanted = tuple(f"{_folded(name)}." for name in used or ())
        names = [each.name for each in self.columns]
        names = [
            name
            for name in names
            if any(each.startswith(f"{_folded(self.written_names.get(name, name))}.") for each in wanted)
        ] or names
        self.relation = checks.checked_rows(
            runner, self.relation, names + [VALUE_COLUMN] * bool(self.value), what, **how
        )
        self.stable = True


def readable_columns(engine: Engine, table: str) -> tuple[str, list[str]]:
    """What to select from a table, and the columns that this leaves out. PostgreSQL may grant only some."""
    found = engine.fetch(templates.render("source/denied_columns", table=table)) if engine.name == "postgres" else []
    denied = [name for name, is_denied in found if is_denied]
    if len(denied) in (0, len(found)):
        return "*", []
    return ", ".join(engine.spell([name]) for name, is_denied in found if not is_denied), denied


def check_side_tables(runner: Runner) -> None:
    while runner.pending_checks:
        runner.pending_checks.pop(0)()


def _folded(name: str) -> str:
    return name.strip().casefold()


def as_is(column: Column) -> str:
    """A column's values, with text compared and ordered by its bytes, whatever the database's collation."""
    return as_text(quote(column.name)) if column.kind == "text" else quote(column.name)


def as_text(expression: str) -> str:
    return f'cast({expression} as varchar) collate "C"'


def main_source(runner: Runner, database: Any, table: str | None, options: Options) -> Source:
    engine, earlier = runner.engine, len(runner.engine.script)
    rows, stable = _given_rows(runner, database, table, options)
    selected, denied = readable_columns(engine, rows) if table else ("*", [])
    where, value = (_typed_expression(engine, options, name) for name in ("where", "value"))
    view = runner.name("source")
    select = f"select {selected}{f', {value} as {VALUE_COLUMN}' if value else ''}\nfrom {rows}"
    try:
        with engine.errors():
            engine.create_view(view, f"{select}\nwhere {where}" if where else select, "The rows to mine.")
            columns = runner.columns(view)
    except InputError as error:
        if typed := [flag(name) for name in ("query", "where", "value") if name in options.given]:
            unparsed = bool(options.query and not expressions.query(options.query, engine.dialect).tree)
            advice = " --query must be one SELECT." * (unparsed and "syntax" in str(error).lower())
            raise InputError(f"In {' or '.join(typed)}: {error}{advice}") from None
        raise
    amount = columns.pop() if value else None
    if amount and amount.kind not in NUMBERS:
        raise InputError(f"--value must be a number, but {options.value!r} is {amount.kind}.")
    if denied and "*" in _named_columns(options):
        runner.notes.append(f"Left out the columns that the role may not read: {', '.join(denied)}.")
    from_file = is_file(database, options.basket_per_line)
    source = Source(view, columns, stable and not (where or value), amount, from_file, denied, runner.written_names)
    if options.sql:
        if from_file:
            checks.check_unpacked(runner, database, engine.script[earlier:])
        _check_in_script(runner, source, options)
        check_side_tables(runner)
    return source


def _given_rows(runner: Runner, database: Any, table: str | None, options: Options) -> tuple[str, bool]:
    """What to put after FROM, and whether a second reading gives the same rows."""
    engine, rows, stable = runner.engine, "", False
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
    if options.query:
        return f"({expressions.query(options.query, engine.dialect).sql}) as {FILE_TABLE}", False
    return rows, stable


def _typed_expression(engine: Engine, options: Options, name: str) -> str | None:
    typed = options.given.get(name)
    return f"({expressions.expression(typed, flag(name), engine.dialect).sql})" if typed else None


def _named_columns(options: Options) -> list[str]:
    label = options.label if options.labels is None else None
    several = [*options.basket, *options.by, *options.item, *options.attributes, *options.one_hot]
    return [*several, *filter(None, [options.item_list, options.words, label])]


def _check_in_script(runner: Runner, source: Source, options: Options) -> None:
    """A basket without a key has its row's number. That matters only if the result shows it or a sample uses it."""
    named = _named_columns(options)
    reads_all = "*" in named or options.basket_per_line or not options.given.keys() & SHAPES
    keys = [column.name for column in source.pick(options.basket, "basket")]
    source.check_in_script(
        runner,
        "the source",
        None if reads_all else named,
        numbered=not keys and bool(options.sample or options.command in ("recommend", "baskets")),
        drawn_by=keys if options.sample else (),
    )
