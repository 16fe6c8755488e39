"""A column in which each cell holds a basket: a list, a list of records, or text that spells a list."""

import json
import re
from dataclasses import dataclass

from sqlmine.db.engine import Column, Kind
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.model.errors import InputError, nearest
from sqlmine.model.specs import Shape
from sqlmine.sources.source import Source

ITEM_NAMES = ("^(item|product)s?(.?name)?$", "item", "product", "sku", "stock", "article", "page", "descr")

# These patterns mean the same to Python, DuckDB, PostgreSQL and Java.
_ESCAPE = r"""\\(?:["'\\/bfnrt]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4})"""
_QUOTED = rf"""(?:"[^"\\]*(?:{_ESCAPE}[^"\\]*)*"|'[^'\\]*(?:{_ESCAPE}[^'\\]*)*')"""
_WRAPPED = rf"np[.]\w+[(](?:{_QUOTED}|[^()]*)[)]"  # as NumPy prints one of its values
_BRACKETS = {r"\[": r"\]", r"\{": r"\}", r"(?:frozen)?set\(\{": r"\}\)", r"(?:c|list|(?:frozen)?set)\(": r"\)"}
_TUPLE = rf"\(\s*(?:(?:{_QUOTED}|{_WRAPPED}|[-0-9.]+)\s*,\s*)+(?:{_QUOTED}|{_WRAPPED}|[-0-9.]+)?\s*\)|\(\)"
_EMPTY = r"(?:character|integer|numeric)\(0\)"
_RECORDS_TO_PROBE = 1000


@dataclass(frozen=True)
class Members:
    """`lists` is an expression on `cell` for a row's list. `item` is one on a `member` of that list."""

    lists: str
    kind: Kind
    item: str = "member"


@dataclass(frozen=True)
class Grammar:
    """Patterns for a list as R, Python, JSON or PostgreSQL writes it: the `whole` cell, its `ends`, and a `member`."""

    whole: str
    ends: str
    member: str

    @classmethod
    def split_on(cls, separator: str) -> "Grammar":
        mark = "".join(each if each.isalnum() else f"\\{each}" for each in separator[:1])
        bare = rf"""[^\s{mark}"'{{}}\[\]][^{mark}{{}}\[\]]*"""
        gap = rf"[\s{mark}]*"
        members = rf"{gap}(?:(?:{_QUOTED}|{bare}{mark}){gap})*(?:{bare})?"
        lists = "|".join(start + members + end for start, end in _BRACKETS.items())
        return cls(
            whole=rf"^\s*(?:{lists}|{_TUPLE}|{_EMPTY})\s*$",
            ends=rf"^\s*{_EMPTY}\s*$|^\s*(?:frozenset|set|list|c)?(?:\(\{{|[\[{{(])|(?:\}}\)|[\]}})])\s*$",
            member=f"{_WRAPPED}|{_QUOTED}|{bare}",
        )


def column_and_field(source: Source, name: str) -> tuple[Column, str | None]:
    """`lines.sku` is a column of that name, or else the field sku of the column lines."""
    head, dot, field = name.partition(".")
    names = {column.name.casefold() for column in source.columns}
    if dot and name.casefold() not in names and head.casefold() in names:
        return source.column(head, "item_list"), field
    return source.column(name, "item_list"), None


def members(runner: Runner, rows: Relation, column: Column, field: str | None, shape: Shape) -> Members:
    """`rows` holds the values of `column` as `cell`."""
    fields = record_fields(runner, rows, "cell", column)
    if shape.separator and (column.element or fields):
        raise InputError(f"The column {column.name!r} holds lists already, so --separator has no meaning.")
    if fields or field:
        return _of_records(runner, rows, column, _field(column, fields, field))
    if column.element:
        return Members("cell", column.element)
    mark = shape.item_separator
    grammar = Grammar.split_on(mark)
    lists, others, stray, are_single_from_r = runner.one("items/shapes/list_survey", rows=rows, whole=grammar.whole)
    if lists and (not others or are_single_from_r):
        listed = runner.macro("items/shapes/spelled_lists", "members", grammar=grammar, separator=mark)
        return Members(listed, "text", runner.macro("items/shapes/spelled_lists", "unquoted"))
    if lists >= others > 0 and not shape.separator:
        raise InputError(
            f"The column {column.name!r} holds lists, but also {stray[:80]!r}, which is none. Mend that cell, "
            "or give --separator , to split every cell as plain text."
        )
    return Members(runner.macro("items/shapes/item_lists", "split", text="cell", separator=mark), "text")


def record_fields(runner: Runner, rows: Relation, cell: str, column: Column) -> list[str]:
    """The fields of the first records, if the cells are lists of records."""
    if column.element not in (None, "other") or column.kind not in ("list", "text", "other"):
        return []
    found = runner.fetch(
        "items/shapes/records", rows=rows, cell=cell, is_list=bool(column.element), up_to=_RECORDS_TO_PROBE
    )
    try:
        records = [record for (text,) in found for record in json.loads(text) if isinstance(record, dict)]
    except ValueError:
        raise InputError(
            f"The column {column.name!r} holds lists of records that are not JSON. Save it as JSON."
        ) from None
    return list(dict.fromkeys(name for record in records for name in record))


def likeliest_field(fields: list[str]) -> str:
    return next(
        (each for pattern in (*ITEM_NAMES, "name") for each in fields if re.search(pattern, each, re.I)), fields[0]
    )


def _field(column: Column, fields: list[str], asked: str | None) -> list[str]:
    """The path to the field, which may lie in a nested record."""
    if asked is None:
        raise InputError(
            f"The column {column.name!r} holds lists of records, with the fields {', '.join(fields)}. "
            f"Name the one that is the item, as in --item-list {column.name}.{likeliest_field(fields)}"
        )
    by_folded = {name.casefold(): name for name in fields}
    first, *rest = [asked] if asked.casefold() in by_folded else asked.split(".")
    if first not in fields and first.casefold() not in by_folded:
        raise InputError(f"--item-list: the column {column.name!r} has no field {first!r}. {nearest(first, fields)}")
    return [first if first in fields else by_folded[first.casefold()], *rest]


def _of_records(runner: Runner, rows: Relation, column: Column, path: list[str]) -> Members:
    if not column.element:
        return Members(
            runner.spell.json_members("nullif(trim(cell), '')"),
            "text",
            runner.macro("items/shapes/item_lists", "json_field", path=path),
        )
    item = runner.macro("items/shapes/item_lists", "field", path=path)
    typed = runner.step("items/shapes/unnested", rows=rows, carried=[], members=Members("cell", "other", item))
    return Members("cell", runner.columns(typed)[0].kind, item)
