"""Names and values as text in DuckDB's dialect, which is the one that the templates are written in."""

from sqlglot import exp


def quote(name: str) -> str:
    return exp.to_identifier(name, quoted=True).sql("duckdb")


def literal(value: object) -> str:
    return exp.convert(value).sql("duckdb")
