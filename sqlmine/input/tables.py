"""Finds the tables and columns that the user names, outright or inside SQL."""

import re

from sqlglot import exp

from sqlmine import expressions
from sqlmine.engines.base import Engine, Existing, TableName
from sqlmine.errors import InputError, nearest
from sqlmine.input import files
from sqlmine.options import Options, flag


def find_table(engine: Engine, typed: str) -> tuple[TableName, Existing | None]:
    """The table that a name means, or the one that it would create."""
    readings = expressions.table_names(typed, engine.dialect)
    return next(((name, found) for name in readings if (found := engine.find(name))), (readings[0], None))


def existing_table(engine: Engine, typed: str) -> tuple[str, Existing]:
    name, found = find_table(engine, typed)
    if found:
        return engine.spell(name), found
    if (files.is_data_file(typed) or "/" in typed) and (path := engine.read_path(typed)):
        return path, Existing(is_table=False, comment=None)
    advice = (
        "For a SELECT, use --query."
        if re.match(r"\s*(select|with)\s", typed, re.I)
        else nearest(typed, engine.tables())
    )
    raise InputError(f"There is no table or view {typed!r}. {advice}")


def _in_sql(options: Options, dialect: str, *kinds: type[exp.Expr]) -> list[exp.Expr]:
    parsed = [expressions.query(options.query, dialect)] if options.query else []
    for name in options.given.keys() & {"where", "value"}:
        parsed.append(expressions.expression(options.given[name], flag(name), dialect))
    return [node for each in parsed for node in each.find_all(*kinds)]


def columns_in_sql(options: Options) -> list[str]:
    return sorted({column.name for column in _in_sql(options, "duckdb", exp.Column)})


def names_in_sql(engine: Engine, options: Options) -> list[str]:
    """The tables that the user's SQL reads, and its texts that look like data files."""
    nodes = _in_sql(options, engine.dialect, exp.Table, exp.Literal)
    tables = [exp.table_name(node, engine.dialect) for node in nodes if isinstance(node, exp.Table) and node.name]
    return tables + [node.name for node in nodes if files.is_data_file(node.name)]
