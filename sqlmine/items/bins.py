"""Cuts one column of numbers, dates or times into bins, as --bins says."""

import math
import re
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from itertools import pairwise

from sqlmine.db.engine import Column
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.items.ranges import TEMPORAL, Range, from_text
from sqlmine.model.errors import InputError, LimitError
from sqlmine.model.values import MICROSECONDS

MAX_BINS = 1000
_MOST_KEPT_VALUES = 10
_DEFAULT_QUANTILES = 10


@dataclass(frozen=True)
class Binner:
    """`cell` is the column of `records` that holds the values of `column`."""

    runner: Runner
    records: Relation
    weight: str  # of a record
    cell: str
    column: Column

    def bins(self, how: str | None) -> list[Range]:
        """The bins in order, each with its count."""
        if how is None:
            values = self.runner.fetch("items/bins/values", binner=self, up_to=_MOST_KEPT_VALUES + 1)
            few = len(values) <= _MOST_KEPT_VALUES
            return self._spans(values) if few else self._quantiles(_DEFAULT_QUANTILES)
        try:
            method, _, argument = how.lower().partition(":")
            if method.strip() == "quantile":
                return self._quantiles(_checked(int(argument), self.column.name))
            edges = self._width_edges(argument) if method.strip() == "width" else given_edges(how, self.column)
            return self._between(edges)
        except (ValueError, InvalidOperation, OverflowError):
            example = "2026-01-01,2026-07-01" if self.column.kind in TEMPORAL else "20,30,40"
            raise InputError(
                f"--bins {self.column.name}={how} is not understood. Give rising edges such as {example}, "
                "width:5, quantile:10 or exact."
            ) from None

    def _quantiles(self, count: int) -> list[Range]:
        return self._spans(self.runner.fetch("items/bins/quantiles", binner=self, quantiles=count))

    def _spans(self, rows: list[tuple[object, ...]]) -> list[Range]:
        """Bins from their lowest value, highest value and count. One of several values reaches to the next bin."""
        spans = [
            Range(self.column.name, self.column.kind, Decimal(str(low)), Decimal(str(high)), True, int(str(count)))
            for low, high, count in rows
        ]
        return [
            each if each.low == each.high else replace(each, high=following.low, closed=False)
            for each, following in pairwise(spans)
        ] + spans[-1:]

    def _width_edges(self, argument: str) -> list[Decimal]:
        unit = re.fullmatch(r"(.*?)([dhms]?)", argument.strip())
        if unit and self.column.kind in TEMPORAL:
            width = Decimal(unit[1]) * MICROSECONDS[unit[2] or ("h" if self.column.kind == "time" else "d")]
        else:
            width = Decimal(argument)
        if not (width.is_finite() and width > 0):
            raise ValueError
        floating = self.column.kind in ("real", "double")
        ends = self.runner.one("items/bins/ends", binner=self, floating=floating)
        if ends[0] is None:
            return []
        first, last = (math.floor(Decimal(str(end)) / width) for end in ends)
        return [(first + step) * width for step in range(_checked(last - first + 1, self.column.name) + 1)]

    def _between(self, edges: list[Decimal]) -> list[Range]:
        bins = bins_between(edges, self.column)
        counts = dict(self.runner.fetch("items/bins/counts", binner=self, bins=bins, column=self.column))
        counted = [replace(each, count=counts.get(number, 0)) for number, each in enumerate(bins)]
        return [each for each in counted if each.count or None not in (each.low, each.high)]


def given_edges(how: str, column: Column) -> list[Decimal]:
    edges = [from_text(edge.strip(), column.kind) for edge in how.split(",")]
    if not all(edge.is_finite() for edge in edges) or any(low >= high for low, high in pairwise(edges)):
        raise ValueError
    _checked(len(edges), column.name)
    return edges


def bins_between(edges: list[Decimal], column: Column) -> list[Range]:
    """Values beyond the edges get open bins."""
    return [Range(column.name, column.kind, low, high) for low, high in pairwise([None, *edges, None])]


def _checked(bins: int, column: str) -> int:
    if bins < 1:
        raise ValueError
    if bins > MAX_BINS:
        raise LimitError(f"--bins would cut {column!r} into more than {MAX_BINS:,} bins. Use fewer.")
    return bins
