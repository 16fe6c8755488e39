"""Names and values as text in DuckDB's dialect, which is the one that the templates are written in."""

from sqlglot import exp
from sqlglot.dialects.duckdb import DuckDB


def quote(name: str) -> str:
    return exp.to_identifier(name, quoted=True).sql(DuckDB)


def literal(value: object) -> str:
    return exp.convert(value).sql(DuckDB)
