"""The times of events, and gaps in their terms."""

import math
from dataclasses import dataclass
from fractions import Fraction

from sqlmine.db.engine import NUMBERS, Column
from sqlmine.db.quoting import quote
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.items.ranges import TEMPORAL
from sqlmine.model.errors import InputError
from sqlmine.model.specs import Timing
from sqlmine.model.values import MICROSECONDS, Duration
from sqlmine.model.words import flag
from sqlmine.sources.source import Source

_MOST_DECIMALS = 9
_MOST_TICKS = 3 * 10**18  # so that a time and a gap add up within 64 bits
_EXACT_IN_A_DOUBLE = 2**51  # up to here, its error is less than half a tick


@dataclass(frozen=True)
class Clock:
    """`ticks` is what events are ordered by. Where there is a gap, that is a whole number, as the gaps then are."""

    ticks: str = "time"
    min_gap: int | None = None
    max_gap: int | None = None
    max_span: int | None = None
    adjacent: bool = False

    @property
    def has_gaps(self) -> bool:
        """Whether a pattern may be held although one without some middle step is not."""
        return self.adjacent or self.max_gap is not None

    @property
    def is_bounded(self) -> bool:
        """Whether a later way to hold a pattern may lead further than the earliest."""
        return self.has_gaps or self.max_span is not None


def time_column(source: Source, name: str) -> Column:
    column = source.column(name, "time")
    if column.kind not in (*NUMBERS, *TEMPORAL):
        raise InputError(
            f"--time must be dates, times or numbers, but {column.name!r} is {column.kind}, not ordered in time. "
            f"Convert it in --query, as with cast({quote(column.name)} as timestamp)."
        )
    return column


def spmf_lines(runner: Runner, source: Source) -> Relation:
    """Lines of the tokens in a file of SPMF's format."""
    tokens = runner.table("items/events/spmf_tokens", source=source.relation)
    [has_steps, odd] = runner.one("items/events/spmf_survey", tokens=tokens)
    if odd:
        raise InputError(
            f"This file holds {odd!r}, which --sequence-per-line cannot read. It takes items between spaces, "
            "with -1 after each step and -2 at the end of the line."
        )
    return runner.table("items/events/spmf_lines", tokens=tokens, has_steps=has_steps)


def clock_of(runner: Runner, lines: Relation, time: Column, timing: Timing) -> Clock:
    gaps = {name: gap for name in ("min_gap", "max_gap", "max_span") if (gap := getattr(timing, name))}
    for name, gap in gaps.items():
        _check_unit(name, gap, time)
    if not gaps and time.kind == "integer":
        return Clock(adjacent=timing.adjacent)
    number = runner.macro("items/bins/macros", "number", cell="time", kind=time.kind)
    first, last = _ends(runner, lines, time, number)
    if not gaps:
        return Clock(adjacent=timing.adjacent)
    decimals = _decimals(time, max(abs(first), abs(last)))
    scale = 10**decimals
    length = math.ceil((last - first) * scale)
    exact = {name: gap.amount * MICROSECONDS.get(gap.unit, scale) for name, gap in gaps.items()}
    for name in (name for name in exact if exact[name] < exact.get("min_gap", 0)):
        raise InputError(f"--min-gap {timing.min_gap} is more than {flag(name)} {gaps[name]}, so no step could follow.")
    whole = {
        name: min(math.ceil(each) if name == "min_gap" else math.floor(each), length + 1)
        for name, each in exact.items()
    }
    ticks = runner.macro("items/events/macros", "ticks", number=number, kind=time.kind, decimals=decimals)
    return Clock(ticks, adjacent=timing.adjacent, **whole)


def _check_unit(option: str, gap: Duration, time: Column) -> None:
    if gap.unit and time.kind in NUMBERS:
        raise InputError(
            f"{flag(option)} {gap} has a unit, but the time {time.name!r} is a number. Give a plain number."
        )
    if gap.amount and not gap.unit and time.kind in TEMPORAL:
        raise InputError(
            f"{flag(option)} {gap} needs a unit, as the time {time.name!r} is a {time.kind}. "
            f"Write {gap}s, {gap}m, {gap}h, {gap}d or {gap}w."
        )


def _ends(runner: Runner, lines: Relation, time: Column, number: str) -> tuple[Fraction, Fraction]:
    """The first time and the last, as numbers."""
    first, last, unordered = runner.one("items/events/ends", lines=lines, number=number, kind=time.kind)
    if unordered:
        raise InputError(
            f"The time {time.name!r} holds {unordered}, which cannot be ordered. Leave it out with --where."
        )
    return Fraction(str(first or 0)), Fraction(str(last or 0))


def _decimals(time: Column, largest: Fraction) -> int:
    """How many decimals of the time a tick keeps."""
    if largest > _MOST_TICKS:
        raise InputError(
            f"The time {time.name!r} is too large to measure gaps in: the limit is {_MOST_TICKS:.0e} either side of 0."
        )
    if time.kind in ("integer", *TEMPORAL):
        return 0
    most = _MOST_TICKS if time.kind == "decimal" else _EXACT_IN_A_DOUBLE
    return max((each for each in range(_MOST_DECIMALS + 1) if largest * 10**each <= most), default=0)
