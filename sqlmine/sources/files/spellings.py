"""The ways in which text spells a boolean, a number, a date or a time, in order of preference."""

import re
from typing import NamedTuple

from sqlmine.db.quoting import literal


class Spelling(NamedTuple):
    """Text that matches `pattern` is a `type`, once the SQL `reading` has been applied to it."""

    type: str
    pattern: str
    reading: str = "{}"

    @property
    def is_number(self) -> bool:
        return self.type in ("bigint", "double")

    @property
    def is_temporal(self) -> bool:
        return self.type.startswith(("date", "time"))

    def convert(self, text: str) -> str:
        return f"try_cast({self.reading.format(text)} as {self.type})"


def _number(decimal: str, group: str) -> Spelling:
    whole = rf"(0|[1-9]\d{{0,14}}|[1-9]\d{{0,2}}([{group}]\d{{3}}){{1,4}})"
    pattern = rf"(?i)[-+]?(({whole}([{decimal}]\d*)?|[{decimal}]\d+)(e[-+]?\d{{1,2}})?|inf|infinity)"
    return Spelling("double", pattern, f"translate({{}}, {literal(decimal + group)}, '.')")


def _dates(pattern: str, *formats: str) -> list[Spelling]:
    """The spelling as dates, and as dates that may have a time."""
    times = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
    timed = [date + time for date in formats for time in times]
    return [
        Spelling("date", pattern, f"try_strptime({{}}, {literal(list(formats))})"),
        Spelling("timestamp", f"({pattern})( .+)?", f"try_strptime({{}}, {literal(timed)})"),
    ]


_ISO_DATE, _TIME = r"\d{4}-\d\d?-\d\d?", r"\d\d?:\d\d(:\d\d(\.\d+)?)?"
_YEAR_LAST = r"\d\d?/\d\d?/\d\d|\d\d?[-/]\d\d?[-/]\d{4}"
_POINT, _COMMA = _number(".", ",' "), _number(",", ".' ")
PLAIN = Spelling("double", r"(?i)[-+]?(((0|[1-9]\d{0,14})(\.\d*)?|\.\d+)(e[-+]?\d+)?|inf|infinity)")
WHOLE = Spelling("bigint", r"0|-?[1-9]\d*")  # as DuckDB itself spells it
_DAY_FIRST = _dates(_YEAR_LAST, "%d/%m/%y", "%d/%m/%Y", "%d-%m-%Y")
_MONTH_FIRST = _dates(_YEAR_LAST, "%m/%d/%y", "%m/%d/%Y", "%m-%d-%Y")
SPELLINGS = [
    Spelling("boolean", "(?i)true|false"),
    WHOLE,
    Spelling("bigint", r"[-+]?(0|[1-9]\d*)"),
    PLAIN,
    Spelling("bigint", r"[-+]?(0|[1-9]\d{0,2}([' ]\d{3})*)", "regexp_replace({}, '[^-0-9]', '', 'g')"),
    _POINT,
    _COMMA,
    Spelling("time", _TIME),
    Spelling("date", _ISO_DATE),
    Spelling("timestamp", f"{_ISO_DATE}([ T]{_TIME})?"),
    Spelling("timestamptz", rf"{_ISO_DATE}[ T]{_TIME} ?(Z|UTC|[-+][\d:]+)"),
    *_dates(r"\d{4}/\d\d?/\d\d?|\d\d?\.\d\d?\.\d{4}", "%d.%m.%Y", "%Y/%m/%d"),
    *_dates(r"\d\d?[- ]\pL+[- ]\d{4}|\d\d?-\pL+-\d\d", "%d-%b-%y", "%d-%b-%Y", "%d %b %Y", "%d %B %Y"),
    *_dates(r"\pL+ \d\d?, \d{4}", "%b %d, %Y", "%B %d, %Y"),
    *_DAY_FIRST,
    *_MONTH_FIRST,
    Spelling("varchar", r"[-+]?\d+(\.\d+)?"),  # a code with leading zeros, or too long for a number
]

# Spellings that read the same text as different values, or that one column must not mix.
_NUMBERS = "the decimal mark could be a point or a comma. Write the numbers like 1234.5"
_DATES = "the day or the month could come first. Write the dates like 2024-01-31"
_MIXED_DATES = "the dates are spelled in several ways. Write them all like 2024-01-31"
RIVALS: dict[tuple[Spelling, ...], str] = {
    (_POINT, _COMMA): _NUMBERS,
    **dict.fromkeys(zip(_DAY_FIRST, _MONTH_FIRST, strict=True), _DATES),
    tuple(each for each in SPELLINGS if each.is_temporal and each.type != "time"): _MIXED_DATES,
}

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
#: Text such as 2024-01 or 2024-W05, whose alphabetical order is that of time.
SORTS_AS_DATE = r"\d{4}-(\d\d(-\d\d([ T].*)?)?|W\d\d|Q\d)"
#: Text that looks like a date whose year does not come first.
DATE_LIKE = rf"(?i)(\pL+,? )?(\d\d?[-/.]\d\d?[-/.]\d{{4}}|(\d\d?\W?)?{_MONTH}\pL*\W*(\d\d?\W+)?\d{{4}})(\D.*)?"
_FORMAT_PARTS = {
    r"(?<=/)\d{4}(?=:)": "%Y",  # as in a web server's log
    r"(:\d\d ?)(?:[-+]\d\d:?\d\d)$": r"\1%z",
    r"\d\d?:\d\d(?=(:\d\d)? ?[AP]M)": "%I:%M",
    r"\d\d?:\d\d": "%H:%M",
    r"(?<=%M:)\d\d": "%S",
    r"(?<![a-z])[AP]M\b": "%p",
    r"[a-z]{3,6}day": "%A",
    r"\b(mon|tue|wed|thu|fri|sat|sun)\b": "%a",
    _MONTH + "[a-z]+": "%B",
    _MONTH: "%b",
    r"^\d{4}(\W?)\d\d": r"%Y\1%m",
    r"\d{4}": "%Y",
    r"\d\d?": "%d",
    r"(?<=%d\W)\d\d?": "%m",
    r"\d\d": "%y",
}


def date_format(cell: str) -> str:
    """A likely format for strptime, to offer in an error. It takes the day to come before the month."""
    for pattern, part in _FORMAT_PARTS.items():
        cell = re.sub(pattern, part, cell, count=1, flags=re.IGNORECASE)
    return cell if "%" in cell else "%d/%m/%Y"
