"""Keeps the cells of a CSV file from running as a spreadsheet's formulas, in a way that can be undone.

To load a cell or a header back, use `unguarded` in Python or `unguarded_sql` in DuckDB.
"""

import re

from sqlmine.db.quoting import literal

_SIGN = "[-=+@\uff1d\uff0b\uff0d\uff20]"  # the last four are the same signs in full width
#: A lone apostrophe is plain text in these places in older files, so this one has a word joiner.
_MARK = "'\u2060"

# Each guard has a place, a mark to put there, and what it disarms. Text that has the mark already gains another.
_GUARDS = [
    ("^", "'", r"[-=+@\t\r]"),
    ("^", _MARK, r"\n"),
    (r"^|[;\t\r\n]", _MARK, f'[ "]*{_SIGN}'),  # a spreadsheet that expects another delimiter starts a cell here
]
_ADDING = [(f"({place})((?:{mark})*{danger})", rf"\1{mark}\2") for place, mark, danger in _GUARDS]
_REMOVING = [(f"({place}){mark}((?:{mark})*{danger})", r"\1\2") for place, mark, danger in reversed(_GUARDS)]


def guarded(text: str) -> str:
    return _replaced(text, _ADDING)


def unguarded(text: str) -> str:
    return _replaced(text, _REMOVING)


def guarded_sql(text: str) -> str:
    return _replaced_sql(text, _ADDING)


def unguarded_sql(text: str) -> str:
    return f"if(contains({text}, ''''), {_replaced_sql(text, _REMOVING)}, {text})"


def guarded_json_sql(json: str) -> str:
    """JSON has its own way to spell a semicolon, so nothing needs undoing."""
    return _replaced_sql(f"{json}::varchar", [(f";( *{_SIGN})", r"\\u003b\1")])


def _replaced(text: str, replacements: list[tuple[str, str]]) -> str:
    for pattern, replacement in replacements:
        text = re.sub(pattern, replacement, text)
    return text


def _replaced_sql(text: str, replacements: list[tuple[str, str]]) -> str:
    for pattern, replacement in replacements:
        text = f"regexp_replace({text}, {literal(pattern)}, {literal(replacement)}, 'g')"
    return text
