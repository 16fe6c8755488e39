"""SQL that the user typed. sqlglot parses it, and only what it writes back reaches a database."""

import sqlglot
from sqlglot import exp
from sqlglot.dialects.dialect import NormalizationStrategy

from sqlmine.engines.base import TableName
from sqlmine.errors import InputError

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


def table_names(typed: str, dialect: str) -> list[TableName]:
    """What a table's name may mean, likeliest first: as SQL reads it, with its letter case kept, and as one name."""
    try:
        table = sqlglot.parse_one(typed, read=dialect, into=exp.Table)
    except sqlglot.errors.SqlglotError:
        table = None
    if table is None or table.alias or not all(isinstance(part, exp.Identifier) for part in table.parts):
        return list(dict.fromkeys([tuple(typed.split(".", 2)), (typed,)]))
    kept = tuple(part.name for part in table.parts)
    rules = sqlglot.Dialect.get_or_raise(dialect)
    folded = tuple(rules.normalize_identifier(part).name for part in table.parts)
    ignores_case = rules.normalization_strategy is NormalizationStrategy.CASE_INSENSITIVE
    return list(dict.fromkeys([kept if ignores_case else folded, kept, (typed,)]))
