"""Python's values as Arrow arrays. Left to itself, Arrow merges some values of several types, and refuses others."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from numbers import Number
from typing import TYPE_CHECKING, Any

from sqlmine.model.errors import InputError

if TYPE_CHECKING:
    import pyarrow

COLLECTIONS = (list, tuple, set, frozenset)
_FAMILIES = (bool, Number, str, datetime, date, Mapping)  # a type belongs to the first that it is a subclass of


def table_of(columns: Mapping[str, Any]) -> "pyarrow.Table":
    import pyarrow  # slow to import, and the command line seldom needs it

    return pyarrow.table(columns)


def fields_of(records: Sequence[Mapping[Any, Any]]) -> dict[str, list[Any]]:
    names = dict.fromkeys(name for record in records for name in record)
    return {str(name): [record.get(name) for record in records] for name in names}


def column_of(cells: Sequence[Any]) -> "pyarrow.Array":
    """Values of several types, such as the codes 85123 and 85123A, all become text."""
    import pyarrow

    if any(map(_is_basket, cells)):
        return lists_of([cell] if isinstance(cell, Mapping) else cell for cell in cells)
    types = {type(cell) for cell in cells if not _is_missing(cell)}
    families = {next((each for each in _FAMILIES if issubclass(own, each)), own) for own in types}
    if families == {Mapping} and (fields := fields_of([{} if _is_missing(cell) else cell for cell in cells])):
        missing = pyarrow.array(map(_is_missing, cells))
        return pyarrow.StructArray.from_arrays(list(map(_field, fields.values())), list(fields), mask=missing)
    if len(families) == 1:
        with suppress(pyarrow.ArrowException, OverflowError):
            return pyarrow.array(cells, from_pandas=True)
    return _texts(cells)


def lists_of(baskets: Iterable[Any]) -> "pyarrow.Array":
    import pyarrow

    items: list[Any] = []
    ends = [0]
    for basket in baskets:
        if _is_basket(basket):
            items.extend(basket)
        elif not _is_missing(basket):
            raise InputError(f"A basket is a list or a set of items, but number {len(ends):,} is {basket!r:.80}.")
        ends.append(len(items))
    if pyarrow.types.is_large_list((column := column_of(items)).type):
        raise InputError("A basket is a list or a set of items, but these baskets hold lists.")
    return pyarrow.LargeListArray.from_arrays(ends, column)


def _field(cells: Sequence[Any]) -> "pyarrow.Array":
    """A field of a record need not be a basket, whatever lists it holds."""
    try:
        return column_of(cells)
    except InputError:
        return _texts(cells)


def _texts(cells: Sequence[Any]) -> "pyarrow.Array":
    """1.0 equals 1, so it is spelled the same."""
    import pyarrow

    whole = (int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in cells)
    return pyarrow.array([None if _is_missing(cell) else str(cell) for cell in whole], pyarrow.string())


def _is_basket(cell: Any) -> bool:
    return isinstance(cell, COLLECTIONS) or getattr(cell, "ndim", 0) == 1


def _is_missing(cell: Any) -> bool:
    """None, NaN, or one of pandas' own. Its NA cannot say whether it equals itself."""
    try:
        return cell is None or bool(cell != cell)
    except (TypeError, ValueError):
        return type(cell).__name__ == "NAType"
