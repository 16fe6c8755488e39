"""Finds the table that the user names."""

import re

from sqlmine.db.engine import Engine, Existing, Parts, TableName
from sqlmine.model.errors import InputError, nearest
from sqlmine.model.formats import is_data_file

_PLAIN_NAME = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*){0,2}", re.ASCII)


def find_table(engine: Engine, typed: str) -> tuple[Parts, Existing | None]:
    """How a typed name is read, and the table that it means, if there is one."""
    readings = table_names(typed, engine.name)
    return next(((name, found) for name in readings if (found := engine.find(name))), (readings[0], None))


def existing_table(engine: Engine, typed: str) -> tuple[str, Existing]:
    """What to put after FROM, which no search path can change, and what is there."""
    if found := find_table(engine, typed)[1]:
        return engine.spell_table(found.name), found
    if (is_data_file(typed) or "/" in typed) and (path := engine.read_path(typed)):
        return path, Existing(TableName((), path), is_table=False, comment=None)
    advice = (
        "For a SELECT, use --query."
        if re.match(r"\s*(select|with)\s", typed, re.I)
        else nearest(typed, engine.tables())
    )
    raise InputError(f"There is no table or view {typed!r}. {advice}")


def table_names(typed: str, dialect: str) -> list[Parts]:
    """What a table's name may mean, likeliest first: as SQL reads it, with its letter case kept, and as one name."""
    as_written = list(dict.fromkeys([tuple(typed.split(".", 2)), (typed,)]))
    if dialect == "duckdb" and _PLAIN_NAME.fullmatch(typed):
        return as_written
    import sqlglot
    from sqlglot import exp
    from sqlglot.dialects.dialect import NormalizationStrategy

    try:
        table = sqlglot.parse_one(typed, read=dialect, into=exp.Table)
    except sqlglot.errors.SqlglotError:
        table = None
    if table is None or table.alias or not all(isinstance(part, exp.Identifier) for part in table.parts):
        return as_written
    kept = tuple(part.name for part in table.parts)
    rules = sqlglot.Dialect.get_or_raise(dialect)
    folded = tuple(rules.normalize_identifier(part).name for part in table.parts)
    ignores_case = rules.normalization_strategy is NormalizationStrategy.CASE_INSENSITIVE
    return list(dict.fromkeys([kept if ignores_case else folded, kept, (typed,)]))
