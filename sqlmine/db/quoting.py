"""Names and values as text in DuckDB's dialect, which is the one that the templates are written in."""

from sqlglot import exp

from sqlmine.model.kinds import Order


def quote(name: str) -> str:
    return exp.to_identifier(name, quoted=True).sql("duckdb")


def literal(value: object) -> str:
    return exp.convert(value).sql("duckdb")


def as_text(expression: str) -> str:
    """Text is compared and ordered by its bytes, whatever the database's collation."""
    return f'cast({expression} as varchar) collate "C"'


def order_by(order: Order, table: str | None = None) -> str:
    prefix = f"{table}." if table else ""
    return ", ".join(
        f"{prefix}{quote(name)} {'desc' if descending else 'asc'} nulls last" for name, descending in order
    )
