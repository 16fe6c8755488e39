"""Names and values as text in DuckDB's dialect, which is the one that the templates are written in."""

from numbers import Number

from sqlmine.model.kinds import Computed, Order


def quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: object) -> str:
    match value:
        case str():
            return "'" + value.replace("'", "''") + "'"
        case None:
            return "NULL"
        case bool():
            return str(value).upper()
        case Number():
            return str(value)
        case list():
            return f"[{', '.join(map(literal, value))}]"
        case tuple():
            return f"({', '.join(map(literal, value))})"
    raise TypeError(f"There is no SQL literal for a {type(value).__name__}.")


def as_text(expression: str) -> str:
    """Text is compared and ordered by its bytes, whatever the database's collation."""
    return f'cast({expression} as varchar) collate "C"'


def order_by(order: Order, table: str | None = None) -> str:
    def key(name: str) -> str:
        column = f"{table}.{quote(name)}" if table else quote(name)
        return name.formula.format(column) if isinstance(name, Computed) else column

    return ", ".join(f"{key(name)} {'desc' if descending else 'asc'} nulls last" for name, descending in order)
