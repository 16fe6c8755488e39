"""Ranges of a number, date or time: how bins grow into them, and what they are called."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any

from sqlmine.db.engine import Kind
from sqlmine.model.errors import LimitError

MAX_RANGES = 2000
TEMPORAL = ("date", "timestamp", "time")
_EPOCH = datetime(1970, 1, 1)
_MICROSECOND = timedelta(microseconds=1)


def to_text(value: Decimal, kind: Kind) -> str:
    """Dates and times are held as microseconds since 1970, in UTC."""
    if kind in TEMPORAL:
        moment = _EPOCH + int(value) * _MICROSECOND
        if kind == "time":
            return str(moment.time()) if moment.day == 1 else "24:00:00"
        return str(moment).removesuffix(" 00:00:00")
    if not value.is_finite():
        return str(float(value))
    digits = format(value, "f")
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def from_text(text: str, kind: Kind) -> Decimal:
    if kind not in TEMPORAL:
        return Decimal(text)
    if kind == "time":
        moment = (
            _EPOCH + timedelta(1) if text.startswith("24:00") else datetime.combine(_EPOCH, time.fromisoformat(text))
        )
    else:
        moment = datetime.fromisoformat(text)
    return Decimal(
        ((moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment) - _EPOCH) // _MICROSECOND
    )


@dataclass(frozen=True)
class Range:
    """From `low` up to `high`, which belongs to it only if it is `closed`. None is an open end."""

    column: str
    kind: Kind
    low: Decimal | None
    high: Decimal | None
    closed: bool = False
    count: int = 0
    stored_name: str | None = None

    @property
    def name(self) -> str:
        return self.stored_name or f"{self.column}={self._integers() if self.kind == 'integer' else self._interval()}"

    def _integers(self) -> str:
        first = "" if self.low is None else math.ceil(self.low)
        last = "" if self.high is None else math.ceil(self.high) - (not self.closed)
        return str(first) if first == last else f"{first}..{last}"

    def _interval(self) -> str:
        if self.low is not None and self.low == self.high:
            return to_text(self.low, self.kind)
        start = "(-inf" if self.low is None else f"[{to_text(self.low, self.kind)}"
        return f"{start}, " + ("inf)" if self.high is None else to_text(self.high, self.kind) + ")]"[self.closed])

    def precedes(self, other: "Range") -> bool:
        if self.high is None or other.low is None:
            return False
        return self.high < other.low if self.closed else self.high <= other.low

    def through(self, last: "Range", count: int) -> "Range":
        return replace(self, high=last.high, closed=last.closed, count=count)

    def to_json(self) -> dict[str, Any]:
        low, high = (None if end is None else to_text(end, self.kind) for end in (self.low, self.high))
        return {
            "column": self.column,
            "name": self.name,
            "kind": self.kind,
            "low": low,
            "high": high,
            "closed": self.closed,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Range":
        low, high = (None if stored[end] is None else from_text(stored[end], stored["kind"]) for end in ("low", "high"))
        return cls(stored["column"], stored["kind"], low, high, stored["closed"], stored_name=stored["name"])


def disjoint_layers(ranges: Sequence[Range]) -> list[list[Range]]:
    """Ranges in the order of their low ends, dealt into few lists in each of which a value has at most one."""
    layers: list[list[Range]] = []
    for each in ranges:
        layer = next((layer for layer in layers if layer[-1].precedes(each)), None)
        if layer is None:
            layers.append(layer := [])
        layer.append(each)
    return layers


def merge_adjacent(bins: Sequence[Range], min_count: int) -> list[Range]:
    """From the lowest bin up, add the next until the range is frequent. A rare remainder joins the last range."""
    ranges: list[Range] = []
    for each in bins:
        if ranges and ranges[-1].count < min_count:
            ranges[-1] = ranges[-1].through(each, ranges[-1].count + each.count)
        else:
            ranges.append(each)
    if len(ranges) > 1 and ranges[-1].count < min_count:
        remainder = ranges.pop()
        ranges[-1] = ranges[-1].through(remainder, ranges[-1].count + remainder.count)
    return ranges


def merge_overlapping(bins: Sequence[Range], max_count: Fraction) -> list[Range]:
    ranges = []
    for each in _runs([each for each in bins if each.count], max_count):
        ranges.append(each)
        if len(ranges) > MAX_RANGES:
            raise LimitError(
                f"The column {each.column!r} has more than {MAX_RANGES:,} overlapping ranges. "
                "Use fewer --bins, a lower --max-range-support, or --merge adjacent."
            )
    return ranges


def _runs(bins: Sequence[Range], max_count: Fraction) -> Iterator[Range]:
    for start, run in enumerate(bins):
        yield run
        for each in bins[start + 1 :]:
            run = run.through(each, run.count + each.count)
            if run.count > max_count:
                break
            yield run
