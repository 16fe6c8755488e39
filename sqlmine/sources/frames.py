"""Data that Python holds, as something that DuckDB can scan."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import duckdb

from sqlmine.db.addresses import packages_of
from sqlmine.db.duckdb.engine import relation_stream
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.model.errors import InputError

if TYPE_CHECKING:
    import pyarrow


BASKETS_COLUMN = "items"
_COLLECTIONS = (list, tuple, set, frozenset)


def _package(value: Any) -> str | None:
    return next(iter(packages_of(value) & {"pandas", "polars", "pyarrow"}), None)


def is_frame(value: Any) -> bool:
    return isinstance(value, (duckdb.DuckDBPyRelation, *_COLLECTIONS)) or bool(_package(value))


def is_list_of_baskets(value: Any) -> bool:
    """A list or a series, unless it holds dicts, which are the rows of a table."""
    is_series = _package(value) and type(value).__name__ == "Series"
    return bool(is_series or isinstance(value, _COLLECTIONS)) and not isinstance(next(iter(value), None), Mapping)


def scannable(frame: Any) -> Any:
    if isinstance(frame, duckdb.DuckDBPyRelation):
        return relation_stream(frame)
    if is_list_of_baskets(frame):
        return _table({BASKETS_COLUMN: _lists(frame.to_list() if _package(frame) else frame)})
    if isinstance(frame, _COLLECTIONS):
        if not all(isinstance(row, Mapping) for row in frame):
            raise InputError("A list holds either baskets or dicts, but this one has both.")
        names = dict.fromkeys(name for row in frame for name in row)
        return _table({str(name): _column([row.get(name) for row in frame]) for name in names})
    if _package(frame) == "pandas":
        return _plain_pandas(frame)
    return _plain_polars(frame) if _package(frame) == "polars" else frame


def frame_rows(runner: Runner, frame: Any) -> tuple[Relation, dict[str, str]]:
    """Its rows, and each column's name as written."""
    runner.engine.upload(name := runner.name("frame"), table := scannable(frame))
    written_names = {}
    if _package(frame) and not hasattr(table, "collect") and not is_list_of_baskets(frame):
        written = frame.schema.names if _package(frame) == "pyarrow" else map(str, frame.columns)
        written_names = {column.name: each for column, each in zip(runner.columns(name), written, strict=False)}
    readable_once = hasattr(table, "read_next_batch")
    return runner.keep(name) if readable_once else name, written_names


def packed(frame: Any, columns: Sequence[str], kept: Sequence[str]) -> "tuple[pyarrow.Table, int] | None":
    """Sparse one-hot columns as a list of items for each row, so that their zeros are never spelled out.

    It gives the `kept` columns with those lists, and the number of negative cells; or None if a column is not sparse.
    """
    if _package(frame) != "pandas" or not hasattr(frame, "columns"):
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
    table = _table({str(name): _plain_pandas(frame[[name]])[name] for name in others} | {BASKETS_COLUMN: lists})
    return table, sum(int((each.sp_values < 0).sum()) for each in cells)


def _is_sparse_number(dtype: Any) -> bool:
    return hasattr(dtype, "fill_value") and dtype.subtype.kind in "biuf" and not dtype.fill_value > 0


def _plain_pandas(frame: Any) -> Any:
    """DuckDB cannot scan sparse columns, and judges a column of Python objects by a sample of them."""
    import pandas

    frame = frame.copy(deep=False)
    for place, dtype in enumerate(frame.dtypes):
        if isinstance(dtype, pandas.SparseDtype):
            frame.isetitem(place, frame.iloc[:, place].sparse.to_dense())
        elif dtype == "object" and pandas.api.types.infer_dtype(cells := frame.iloc[:, place]).startswith("mixed"):
            frame.isetitem(
                place, pandas.arrays.ArrowExtensionArray(_column(cells.where(cells.notna(), None).to_list()))
            )
    return frame


def _plain_polars(frame: Any) -> Any:
    import polars

    objects = [name for name, dtype in frame.collect_schema().items() if dtype == polars.Object]
    columns = [polars.Series(name, _column(frame.lazy().select(name).collect()[name].to_list())) for name in objects]
    return frame.with_columns(columns) if columns else frame


def _table(columns: Mapping[str, Any]) -> "pyarrow.Table":
    import pyarrow  # slow to import, and the command line seldom needs it

    return pyarrow.table(columns)


def _is_basket(cell: Any) -> bool:
    return isinstance(cell, _COLLECTIONS) or getattr(cell, "ndim", 0) == 1


def _column(cells: Sequence[Any]) -> "pyarrow.Array":
    """Values of several types, such as the codes 85123 and 85123A, all become text."""
    import pyarrow

    if any(map(_is_basket, cells)):
        return _lists(cells)
    try:
        column = pyarrow.array(cells, from_pandas=True)
    except (pyarrow.ArrowException, OverflowError):
        return pyarrow.array([None if cell is None or cell != cell else str(cell) for cell in cells], pyarrow.string())
    return column.cast(pyarrow.string()) if pyarrow.types.is_null(column.type) else column


def _lists(baskets: Iterable[Any]) -> "pyarrow.Array":
    import pyarrow

    items: list[Any] = []
    ends = [0]
    for basket in baskets:
        if _is_basket(basket):
            items.extend(basket)
        elif basket is not None and basket == basket:
            raise InputError(f"A basket is a list or a set of items, but number {len(ends):,} is {basket!r:.80}.")
        ends.append(len(items))
    if pyarrow.types.is_large_list((column := _column(items)).type):
        raise InputError("A basket is a list or a set of items, but these baskets hold lists.")
    return pyarrow.LargeListArray.from_arrays(ends, column)
