"""SQL that the user typed. sqlglot parses it, and only what it writes back reaches a database."""

import sqlglot
from sqlglot import exp

from sqlmine.engines.base import Engine
from sqlmine.errors import InputError
from sqlmine.input.files import is_data_file
from sqlmine.options import Options, flag

_CHANGES = (exp.DML, exp.DDL, exp.Drop, exp.Alter, exp.Command, exp.Into, exp.Lock)


def _parse_one(sql: str, option: str, dialect: str, what: str) -> exp.Expr:
    try:
        parsed = [each for each in sqlglot.parse(sql, read=dialect) if each and not isinstance(each, exp.Semicolon)]
    except sqlglot.errors.SqlglotError as error:
        near = [f", near {each['highlight']!r}" for each in getattr(error, "errors", [])[:1]]
        raise InputError(f"{option} must be {what}, but has a syntax error{''.join(near)}.") from None
    if len(parsed) != 1 or parsed[0].find(*_CHANGES):
        raise InputError(f"{option} must be {what}, which changes nothing.")
    return parsed[0]


def query(sql: str, dialect: str) -> exp.Expr:
    parsed = _parse_one(sql, "--query", dialect, "one SELECT")
    if not isinstance(parsed, exp.Query | exp.Values | exp.Pivot):
        raise InputError("--query must be one SELECT.")
    return parsed


def expression(sql: str, option: str, dialect: str) -> exp.Expr:
    parsed = _parse_one(sql, option, dialect, "one expression")
    bare_query = isinstance(parsed, exp.Query) and not isinstance(parsed, exp.Subquery)
    if bare_query or not isinstance(parsed, exp.Condition | exp.Subquery | exp.Window | exp.Escape):
        raise InputError(f"{option} must be one expression.")
    if option == "--value" and parsed.find(exp.AggFunc) and not parsed.find(exp.Query, exp.Window):
        raise InputError("--value is the amount of one line, such as 'quantity * price'. sqlmine does the summing.")
    return parsed


def _in_sql(options: Options, dialect: str, *kinds: type[exp.Expr]) -> list[exp.Expr]:
    parsed = [query(options.query, dialect)] if options.query else []
    for name in options.given.keys() & {"where", "value"}:
        parsed.append(expression(options.given[name], flag(name), dialect))
    return [node for each in parsed for node in each.find_all(*kinds)]


def columns_in_sql(options: Options) -> list[str]:
    return sorted({column.name for column in _in_sql(options, "duckdb", exp.Column)})


def names_in_sql(engine: Engine, options: Options) -> list[str]:
    """The tables that the user's SQL reads, and its texts that look like data files."""
    nodes = _in_sql(options, engine.dialect, exp.Table, exp.Literal)
    tables = [exp.table_name(node, engine.dialect) for node in nodes if isinstance(node, exp.Table) and node.name]
    return tables + [node.name for node in nodes if is_data_file(node.name)]
