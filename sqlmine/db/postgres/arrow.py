"""Rows between PostgreSQL and Arrow, with the types that DuckDB would give them."""

import json
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any

import pyarrow as pa

from sqlmine.model.errors import InputError, RunError

_ARROW = {
    "bool": pa.bool_(),
    "int2": pa.int16(),
    "int4": pa.int32(),
    "int8": pa.int64(),
    "float4": pa.float32(),
    "float8": pa.float64(),
    "bytea": pa.binary(),
    "date": pa.date32(),
    "time": pa.time64("us"),
    "timestamp": pa.timestamp("us"),
    "interval": pa.month_day_nano_interval(),
}
_POSTGRES = {arrow: name for name, arrow in _ARROW.items() if name != "interval"} | {
    pa.int8(): "int2",
    pa.uint8(): "int2",
    pa.uint16(): "int4",
    pa.uint32(): "int8",
    pa.uint64(): "numeric(20, 0)",
}
_MOST_DIGITS = 38


def arrow_type(name: str, zone: str) -> pa.DataType:
    """A type that Arrow lacks, such as an enum or a uuid, is read as text."""
    return pa.timestamp("us", zone) if name == "timestamptz" else _ARROW.get(name, pa.string())


def number_type(column: str, whole: int, scale: int, least_scale: int, unbounded: bool, doubles: bool) -> pa.DataType:
    """A type that keeps every value of a numeric column. The figures are those of digits.sql."""
    if whole + least_scale <= _MOST_DIGITS and not unbounded:
        return pa.decimal128(_MOST_DIGITS, min(scale, _MOST_DIGITS - whole))
    if unbounded and doubles:
        return pa.float64()
    raise InputError(
        f"The result's column {column!r} holds numbers with too many digits to leave PostgreSQL unchanged. "
        "Store the result with --into, or cast the column to text in --query."
    )


def postgres_type(arrow: pa.DataType) -> str:
    if _is_list(arrow):
        return f"{postgres_type(arrow.value_type)}[]"
    if pa.types.is_decimal(arrow):
        return f"numeric({arrow.precision}, {arrow.scale})"
    if pa.types.is_timestamp(arrow):
        return "timestamptz" if arrow.tz else "timestamp"
    return _POSTGRES.get(arrow, "text")


def _is_list(arrow: pa.DataType) -> bool:
    return isinstance(arrow, pa.ListType | pa.LargeListType | pa.FixedSizeListType)


def as_json(batch: pa.RecordBatch) -> str:
    """Floats go as text, since JSON has no infinity."""

    def sendable(arrow: pa.DataType) -> pa.DataType:
        if _is_list(arrow):
            return pa.list_(sendable(arrow.value_type))
        return pa.string() if pa.types.is_floating(arrow) else arrow

    rows = batch.cast(pa.schema([(field.name, sendable(field.type)) for field in batch.schema])).to_pylist()
    return json.dumps(rows, ensure_ascii=False, default=lambda x: rf"\x{x.hex()}" if isinstance(x, bytes) else str(x))


def spooled(schema: pa.Schema, batches: Iterable[Sequence[tuple[Any, ...]]]) -> pa.RecordBatchReader:
    """The rows, by way of a nameless file. So the server's errors and Ctrl-C arrive here, not in whatever reads on."""
    with ExitStack() as stack:
        try:
            file = stack.enter_context(tempfile.TemporaryFile(buffering=0))
            with pa.ipc.new_stream(file, schema) as writer:
                for rows in batches:
                    writer.write_batch(pa.record_batch(list(zip(*rows, strict=True)), schema=schema))
        except OSError as error:
            raise RunError(f"Could not hold the result in {tempfile.gettempdir()}: {error.strerror}.") from None
        file.seek(0)
        keep_open = stack.pop_all()

    def read() -> Iterator[pa.RecordBatch]:
        with keep_open:
            yield from pa.ipc.open_stream(file)

    return pa.RecordBatchReader.from_batches(schema, read())
