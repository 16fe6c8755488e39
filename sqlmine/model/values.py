"""Readers for option values. Each takes command-line text or a Python value, and raises ValueError with the cause."""

import csv
import operator
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any

Reader = Callable[[Any], Any]

MICROSECONDS = {"s": 10**6, "m": 60 * 10**6, "h": 3600 * 10**6, "d": 86_400 * 10**6, "w": 604_800 * 10**6}
_BYTES = {"b": 1, "kb": 10**3, "mb": 10**6, "gb": 10**9, "tb": 10**12}
_BYTES |= {"kib": 2**10, "mib": 2**20, "gib": 2**30, "tib": 2**40}


def text(value: Any) -> str:
    if not isinstance(value, str | os.PathLike) or value == "":
        raise ValueError("it takes some text")
    return str(value)


def anything(value: Any) -> Any:
    return str(value) if isinstance(value, os.PathLike) else value


def flag(value: Any) -> bool:
    if value not in (True, False):
        raise ValueError("it takes True or False")
    return bool(value)


def scalar(value: Any) -> str:
    """An item or a cell, spelled as a database spells it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def repeated(value: Any) -> tuple[str, ...]:
    several = hasattr(value, "__iter__") and not isinstance(value, str)
    return tuple(dict.fromkeys(map(scalar, value if several else [value])))


def names(value: Any) -> tuple[str, ...]:
    """A list, or comma-separated text in which a name that holds a comma is double-quoted."""
    if not isinstance(value, str):
        return repeated(value)
    found = [
        name.strip() for row in csv.reader(value.splitlines(), skipinitialspace=True) for name in row if name.strip()
    ]
    if not found:
        raise ValueError("it takes at least one name")
    return repeated(found)


def whole(lowest: int, highest: int = 2**62) -> Reader:
    def read(value: Any) -> int:
        try:
            found = int(value) if isinstance(value, str) else operator.index(value)
        except (TypeError, ValueError):
            raise ValueError("it takes a whole number") from None
        if isinstance(value, bool) or not lowest <= found <= highest:
            raise ValueError(f"it takes a whole number from {lowest} to {highest:,}")
        return found

    return read


def number(value: Any) -> Fraction:
    """The decimal that the user typed: 0.07 is 7/100, also when it arrives as a float."""
    typed = str(value).strip()
    if not re.fullmatch(r"[-+]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?) *%?", typed, re.IGNORECASE):
        raise ValueError("it takes a number such as 0.5, 50% or 1/2")
    found = Fraction(typed.rstrip("% ")) / (100 if typed.endswith("%") else 1)
    if found < 0:
        raise ValueError("it cannot be negative")
    if max(found.numerator, found.denominator) > 10**24:
        raise ValueError("it has more than 24 digits")
    return found


def share(value: Any) -> Fraction:
    found = number(value)
    if found > 1:
        percent = f"; for {value} percent, write {value}%" if found <= 100 and "%" not in str(value) else ""
        raise ValueError(f"it is a share, from 0 to 1{percent}")
    return found


def positive_share(value: Any) -> Fraction:
    found = share(value)
    if not found:
        raise ValueError("it must be above 0")
    return found


def support(value: Any) -> Fraction:
    found = number(value)
    try:
        return positive_share(value)
    except ValueError as error:
        if found.denominator > 1 or "%" in str(value):
            raise
        raise ValueError(f"{error}; for a number of baskets, write --min-count {max(found, 1)}") from None


@dataclass(frozen=True)
class Duration:
    """So many of a `unit` of time; or, with none, a plain number."""

    amount: Fraction
    unit: str

    def __str__(self) -> str:
        return spell(self.amount) + self.unit


def duration(value: Any) -> Duration:
    if isinstance(value, timedelta):
        return Duration(number(Fraction(value // timedelta(microseconds=1), 10**6)), "s")
    match = re.fullmatch(rf"([-+./\de]+?) *([{''.join(MICROSECONDS)}]?)", str(value).strip())
    if not match:
        raise ValueError("it takes a time such as 45s, 30m, 12h, 7d or 2w, or a plain number")
    return Duration(number(match[1]), match[2])


def choice(*choices: str) -> Reader:
    def read(value: Any) -> str:
        if str(value).lower() not in choices:
            raise ValueError(f"it takes {', '.join(choices[:-1])} or {choices[-1]}")
        return str(value).lower()

    return read


def size(value: Any) -> int:
    match = re.fullmatch(r"(\d+\.?\d*) *([a-z]+)", str(value).strip().lower())
    if not match or match[2] not in _BYTES or not Decimal(match[1]):
        raise ValueError("it takes a size such as 500MB or 2GB")
    return int(Decimal(match[1]) * _BYTES[match[2]])


def spell(value: Fraction) -> str:
    """Text that `number` reads back as the same value: a decimal where there is one."""
    decimal = Decimal(value.numerator) / value.denominator
    return format(decimal, "f") if decimal == value else str(value)
