"""Data that Python holds, as something that DuckDB can scan."""

import re
from collections.abc import Mapping
from typing import Any

import duckdb

from sqlmine.db.addresses import packages_of
from sqlmine.db.duckdb.engine import relation_stream
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.model.errors import InputError
from sqlmine.sources.python_values import COLLECTIONS, column_of, fields_of, lists_of, table_of

BASKETS_COLUMN = "items"
_MAY_BE_MIXED = re.compile("mixed.*|date")  # to pandas, dates beside datetimes are dates


def package_of(value: Any) -> str | None:
    return next(iter(packages_of(value) & {"pandas", "polars", "pyarrow"}), None)


def is_frame(value: Any) -> bool:
    return isinstance(value, (duckdb.DuckDBPyRelation, *COLLECTIONS)) or bool(package_of(value))


def is_list_of_baskets(value: Any) -> bool:
    """A list or a series, unless it holds dicts, which are the rows of a table."""
    is_series = package_of(value) and type(value).__name__ == "Series"
    return bool(is_series or isinstance(value, COLLECTIONS)) and not isinstance(next(iter(value), None), Mapping)


def scannable(frame: Any) -> Any:
    if isinstance(frame, duckdb.DuckDBPyRelation):
        return relation_stream(frame)
    if is_list_of_baskets(frame):
        return table_of({BASKETS_COLUMN: lists_of(frame.to_list() if package_of(frame) else frame)})
    if isinstance(frame, COLLECTIONS):
        if not all(isinstance(row, Mapping) for row in frame):
            raise InputError("A list holds either baskets or dicts, but this one has both.")
        return table_of({name: column_of(cells) for name, cells in fields_of(list(frame)).items()})
    if package_of(frame) == "pandas":
        return _plain_pandas(frame)
    return _plain_polars(frame) if package_of(frame) == "polars" else frame


def frame_rows(runner: Runner, frame: Any) -> tuple[Relation, dict[str, str]]:
    """Its rows, and each column's name as written."""
    runner.engine.upload(name := runner.name("frame"), table := scannable(frame))
    written_names = {}
    if package_of(frame) and not hasattr(table, "collect") and not is_list_of_baskets(frame):
        written = frame.schema.names if package_of(frame) == "pyarrow" else map(str, frame.columns)
        written_names = {column.name: each for column, each in zip(runner.columns(name), written, strict=False)}
    readable_once = hasattr(table, "read_next_batch")
    return runner.keep(name) if readable_once else name, written_names


def _plain_pandas(frame: Any) -> Any:
    """DuckDB cannot scan sparse columns, and judges a column of Python objects by a sample of them."""
    import pandas

    frame = frame.copy(deep=False)
    for place, dtype in enumerate(frame.dtypes):
        if isinstance(dtype, pandas.SparseDtype):
            frame.isetitem(place, frame.iloc[:, place].sparse.to_dense())
        elif dtype == "object" and _MAY_BE_MIXED.fullmatch(pandas.api.types.infer_dtype(cells := frame.iloc[:, place])):
            frame.isetitem(
                place, pandas.arrays.ArrowExtensionArray(column_of(cells.where(cells.notna(), None).to_list()))
            )
    return frame


def _plain_polars(frame: Any) -> Any:
    import polars

    objects = [name for name, dtype in frame.collect_schema().items() if dtype == polars.Object]
    columns = [polars.Series(name, column_of(frame.lazy().select(name).collect()[name].to_list())) for name in objects]
    return frame.with_columns(columns) if columns else frame
