"""Arrow's values as Python's."""

from typing import Any

import duckdb


def tuples(table: Any) -> list[tuple[Any, ...]]:
    return list(zip(*map(_values, table.columns), strict=True))


def _values(column: Any) -> list[Any]:
    """A date or time that Python has no value for, such as infinity, is given as text."""
    try:
        return list(column.to_pylist())
    except OverflowError:
        import pyarrow

        is_list = pyarrow.types.is_list(column.type)
        with duckdb.connect() as local:
            texts = local.from_arrow(pyarrow.table({"cell": column})).project(f"cell::varchar{'[]' * is_list}")
            return [_value(cell, text) for cell, (text,) in zip(column, texts.fetchall(), strict=True)]


def _value(cell: Any, text: Any) -> Any:
    try:
        return cell.as_py()
    except OverflowError:
        return list(map(_value, cell.values, text)) if isinstance(text, list) else text
