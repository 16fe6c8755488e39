"""Types the columns of a text file: a column takes the first spelling that fits every one of its values."""

from typing import NamedTuple

import duckdb

from sqlmine.errors import InputError
from sqlmine.quoting import literal, quote
from sqlmine.templates import render


class _Spelling(NamedTuple):
    """Text that matches `pattern` is a `type`, once the SQL `reading` has been applied to it."""

    type: str
    pattern: str
    reading: str = "{}"

    def convert(self, text: str) -> str:
        return f"try_cast({self.reading.format(text)} as {self.type})"


def _number(decimal: str, group: str) -> _Spelling:
    whole = rf"(0|[1-9]\d{{0,14}}|[1-9]\d{{0,2}}([{group}]\d{{3}}){{1,4}})"
    pattern = rf"(?i)[-+]?(({whole}([{decimal}]\d*)?|[{decimal}]\d+)(e[-+]?\d{{1,2}})?|nan|inf|infinity)"
    return _Spelling("double", pattern, f"translate({{}}, {literal(decimal + group)}, '.')")


def _dates(pattern: str, *formats: str) -> list[_Spelling]:
    """The spelling as dates, and as dates that may have a time."""
    times = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
    timed = [date + time for date in formats for time in times]
    return [
        _Spelling("date", pattern, f"try_strptime({{}}, {literal(list(formats))})"),
        _Spelling("timestamp", f"({pattern})( .+)?", f"try_strptime({{}}, {literal(timed)})"),
    ]


_ISO_DATE, _TIME = r"\d{4}-\d\d?-\d\d?", r"\d\d?:\d\d(:\d\d(\.\d+)?)?"
_YEAR_LAST = r"\d\d?/\d\d?/\d\d|\d\d?[-/]\d\d?[-/]\d{4}"
_POINT, _COMMA = _number(".", ",' \u00a0\u202f"), _number(",", ".' \u00a0\u202f")
_PLAIN = _Spelling("double", r"(?i)[-+]?(((0|[1-9]\d{0,14})(\.\d*)?|\.\d+)(e[-+]?\d+)?|nan|inf|infinity)")
_DAY_FIRST = _dates(_YEAR_LAST, "%d/%m/%y", "%d/%m/%Y", "%d-%m-%Y")
_MONTH_FIRST = _dates(_YEAR_LAST, "%m/%d/%y", "%m/%d/%Y", "%m-%d-%Y")
_SPELLINGS = [
    _Spelling("boolean", "(?i)true|false"),
    _Spelling("bigint", r"[-+]?(0|[1-9]\d*)"),
    _PLAIN,
    _Spelling("bigint", r"[-+]?(0|[1-9]\d{0,2}([' \xA0\x{202F}]\d{3})*)", "regexp_replace({}, '[^-0-9]', '', 'g')"),
    _POINT,
    _COMMA,
    _Spelling("time", _TIME),
    _Spelling("date", _ISO_DATE),
    _Spelling("timestamp", f"{_ISO_DATE}([ T]{_TIME})?"),
    _Spelling("timestamptz", rf"{_ISO_DATE}[ T]{_TIME} ?(Z|UTC|[-+][\d:]+)"),
    *_dates(r"\d{4}/\d\d?/\d\d?|\d\d?\.\d\d?\.\d{4}", "%d.%m.%Y", "%Y/%m/%d"),
    *_dates(r"\d\d?[- ]\pL+[- ]\d{4}|\d\d?-\pL+-\d\d", "%d-%b-%y", "%d-%b-%Y", "%d %b %Y", "%d %B %Y"),
    *_dates(r"\pL+ \d\d?, \d{4}", "%b %d, %Y", "%B %d, %Y"),
    *_DAY_FIRST,
    *_MONTH_FIRST,
]

# Pairs of spellings that read the same text as different values.
_NUMBERS = "the decimal mark could be a point or a comma. Write the numbers like 1234.5"
_DATES = "the day or the month could come first. Write the dates like 2024-01-31"
_RIVALS = {(_POINT, _COMMA): _NUMBERS} | dict.fromkeys(zip(_DAY_FIRST, _MONTH_FIRST, strict=True), _DATES)


def typed_columns(
    con: duckdb.DuckDBPyConnection, rows: str, names: list[str], *, needed: list[str], points_may_group: bool
) -> dict[str, str]:
    """An expression for each of `names` that is not text. An ambiguous column stays text, unless it is `needed`.

    1.234 is a decimal, unless `points_may_group` thousands; then it is ambiguous.
    """
    if not names:
        return {}
    spellings = [spelling for spelling in _SPELLINGS if not (points_may_group and spelling is _PLAIN)]
    examples: dict[str, dict[str, list[_Spelling]]] = {}
    for name, fits, example in con.sql(
        render("files/spellings", rows=rows, names=names, spellings=spellings)
    ).fetchall():
        examples.setdefault(name, {})[example] = [one for one, fit in zip(spellings, fits, strict=True) if fit]
    chosen = {name: _choose(name, examples.get(name, {}), name in needed) for name in names}
    return {name: spelling.convert(quote(name)) for name, spelling in chosen.items() if spelling}


def _choose(name: str, examples: dict[str, list[_Spelling]], needed: bool) -> _Spelling | None:
    """`examples` has one value of each kind in the column, with the spellings that fit it."""
    common = [spelling for spelling in _SPELLINGS if examples and all(spelling in fit for fit in examples.values())]
    for pair, doubt in _RIVALS.items():
        both_fit = set(pair) <= set(common) and common[0] in pair
        mixed = not common and examples and all(set(pair) & set(fit) for fit in examples.values())
        if both_fit or mixed:
            if not needed:
                return None
            shown = " and ".join([repr(value) for value in sorted(examples) if not value.isdigit()][:3])
            raise InputError(f"The column {name!r} is ambiguous: in {shown}, {doubt}, or convert them in --query.")
    return common[0] if common else None
