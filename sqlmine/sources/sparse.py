"""Packs a sparse one-hot frame into lists of items."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sqlmine.sources.frames import BASKETS_COLUMN, package_of, scannable

if TYPE_CHECKING:
    import pyarrow


def packed(frame: Any, columns: Sequence[str], kept: Sequence[str]) -> "tuple[pyarrow.Table, int] | None":
    """Sparse one-hot columns as a list of items for each row, so that their zeros are never spelled out.

    It gives the `kept` columns with those lists, and the number of negative cells; or None if a column is not sparse.
    """
    if package_of(frame) != "pandas" or not hasattr(frame, "columns"):
        return None
    folded = {name.casefold() for name in kept}
    others = [name for name in frame.columns if str(name).casefold() in folded]
    names = [name for name in frame.columns if name not in others and (columns == ("*",) or str(name) in columns)]
    is_whole = names and (columns == ("*",) or len(names) == len(columns)) and BASKETS_COLUMN not in others
    if not (is_whole and frame.columns.is_unique and all(map(_is_sparse_number, frame.dtypes[names]))):
        return None
    import numpy
    import pyarrow

    cells = [frame[name].array for name in names]
    rows = [each.sp_index.indices[each.sp_values > 0] for each in cells]
    items = numpy.repeat(numpy.arange(len(names)), list(map(len, rows)))
    row = numpy.concatenate(rows)
    order = numpy.argsort(row, kind="stable")
    ends = numpy.searchsorted(row[order], numpy.arange(len(frame) + 1))
    lists = pyarrow.LargeListArray.from_arrays(ends, pyarrow.array(map(str, names)).take(items[order]))
    table = pyarrow.table({str(name): scannable(frame[[name]])[name] for name in others} | {BASKETS_COLUMN: lists})
    return table, sum(int((each.sp_values < 0).sum()) for each in cells)


def _is_sparse_number(dtype: Any) -> bool:
    return hasattr(dtype, "fill_value") and dtype.subtype.kind in "biuf" and not dtype.fill_value > 0
