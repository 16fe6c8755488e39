"""Reads the dates, times and intervals that Python's own types cannot hold: infinity, years BC, and months."""

import struct
from typing import Any

import psycopg
from psycopg.abc import AdaptContext, Buffer
from psycopg.adapt import Loader
from psycopg.pq import Format
from psycopg.types.string import TextLoader

from sqlmine.model.errors import InputError

_DAYS_FROM_1970_TO_2000 = 10_957


class _ValueOrText(Loader):
    def __init__(self, oid: int, context: AdaptContext | None = None) -> None:
        super().__init__(oid, context)
        self._usual = (psycopg.adapters.get_loader(oid, Format.TEXT) or TextLoader)(oid, context)

    def load(self, data: Buffer) -> Any:
        try:
            return self._usual.load(data)
        except psycopg.DataError:
            return bytes(data).decode()


class _Since1970(Loader):
    """Days or microseconds, which PostgreSQL counts from 2000. As in DuckDB, the largest number is infinity."""

    format = Format.BINARY

    def load(self, data: Buffer) -> int:
        count, infinity = int.from_bytes(data, signed=True), (1 << 8 * len(data) - 1) - 1
        if abs(count) >= infinity:
            return infinity if count > 0 else -infinity
        return count + _DAYS_FROM_1970_TO_2000 * (1 if len(data) == 4 else 86_400 * 10**6)


class _MonthsDaysNanoseconds(Loader):
    format = Format.BINARY

    def load(self, data: Buffer) -> tuple[int, int, int]:
        microseconds, days, months = struct.unpack("!qii", data)
        if abs(microseconds * 1000) >= 2**63:
            raise InputError("An interval is too long to leave PostgreSQL. Cast the column to text in --query.")
        return months, days, microseconds * 1000


_MOMENTS = ("date", "timestamp", "timestamptz")
FOR_PYTHON: dict[str, type[Loader]] = {**dict.fromkeys(_MOMENTS, _ValueOrText), "interval": TextLoader}
FOR_ARROW: dict[str, type[Loader]] = {**dict.fromkeys(_MOMENTS, _Since1970), "interval": _MonthsDaysNanoseconds}
