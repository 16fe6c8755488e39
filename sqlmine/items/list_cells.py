"""A column in which each cell holds a basket: a list, a list of records, or text that spells a list."""

import json
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlmine.db.engine import Column, Kind
from sqlmine.db.quoting import as_text, quote
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.model.errors import InputError, nearest
from sqlmine.model.specs import Shape
from sqlmine.sources.files.reading import character
from sqlmine.sources.files.text_layout import PEEKED_LINES, check_commas
from sqlmine.sources.source import Source

ITEM_NAMES = ("^(item|product)s?(.?name)?$", "item", "product", "sku", "stock", "article", "page", "descr")

# These patterns mean the same to Python, DuckDB, PostgreSQL and Java.
_ESCAPE = r"""\\(?:["'\\/bfnrt]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4})"""
_QUOTED = rf"""(?:"[^"\\]*(?:{_ESCAPE}[^"\\]*)*"|'[^'\\]*(?:{_ESCAPE}[^'\\]*)*')"""
_WRAPPED = rf"np[.]\w+[(](?:{_QUOTED}|[^()]*)[)]"  # as NumPy prints one of its values
_BRACKETS = {r"\[": r"\]", r"\{": r"\}", r"(?:frozen)?set\(\{": r"\}\)", r"(?:c|list|(?:frozen)?set)\(": r"\)"}
_TUPLE = rf"\(\s*(?:(?:{_QUOTED}|{_WRAPPED}|[-0-9.]+)\s*,\s*)+(?:{_QUOTED}|{_WRAPPED}|[-0-9.]+)?\s*\)|\(\)"
_EMPTY = r"(?:character|integer|numeric)\(0\)"
_RECORD = rf"\s*\{{\s*{_QUOTED}\s*:"  # how one starts
_RECORDS_TO_PROBE = 1000


class Field(NamedTuple):
    """`path` leads to it through nested records."""

    path: tuple[str, ...]
    is_list: bool


class Survey(NamedTuple):
    """Of cells of text. `stray` is one that spells no list, `run` one like 1:3, and `record` one like {"a": 1}."""

    lists: int
    others: int
    stray: str
    is_from_r: bool
    run: str | None
    record: str | None
    has_comma: bool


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
    fields = record_fields(runner, rows, "cell", column, or_bare=bool(field))
    if shape.separator and (column.element or fields):
        raise InputError(f"The column {column.name!r} holds lists already, so --separator has no meaning.")
    if fields or field:
        return _of_records(runner, rows, column, _field(column, fields, field).path)
    return Members("cell", column.element) if column.element else _of_text(runner, rows, column, shape)


def _of_text(runner: Runner, rows: Relation, column: Column, shape: Shape) -> Members:
    mark = character(shape.separator) or ","
    grammar = Grammar.split_on(mark)
    found = Survey(*runner.one("items/shapes/list_survey", rows=rows, whole=grammar.whole, record=f"^{_RECORD}"))
    if found.record:
        raise InputError(_no_list(column, found.record))
    if found.is_from_r and found.run:
        raise InputError(
            f"The column {column.name!r} holds R's lists, and its shorthand {found.run}. "
            'In R, spell each list out with sapply(lists, paste, collapse = ",").'
        )
    if found.lists and (not found.others or found.is_from_r):
        listed = runner.macro("items/shapes/spelled_lists", "members", grammar=grammar, separator=mark)
        return Members(listed, "text", runner.macro("items/shapes/spelled_lists", "unquoted"))
    if found.lists >= found.others > 0 and not shape.separator:
        raise InputError(
            f"The column {column.name!r} holds lists, but also {found.stray[:80]!r}, which is none. Mend that cell, "
            "or give --separator , to split every cell as plain text."
        )
    if not shape.separator:
        check_commas(f"the column {column.name!r}", _first_texts(runner, rows, "cell", PEEKED_LINES), found.has_comma)
    return Members(runner.macro("items/shapes/item_lists", "split", text="cell", separator=mark), "text")


def _first_texts(runner: Runner, rows: Relation, cell: str, limit: int) -> list[str]:
    texts = runner.filter(runner.select(rows, {"text": as_text(cell)}), "text is not null")
    return [text for (text,) in runner.fetch("db/ordered", rows=texts, order=None, limit=limit)]


def refuse_records(runner: Runner, source: Source, shape: Shape) -> None:
    """A record or a map is no item, and no list of items."""
    columns = source.pick([name for name in shape.item if name != "*"], "item")
    listed, field = column_and_field(source, shape.item_list) if shape.item_list else (None, None)
    for column in [*columns, listed] if listed and not field else columns:
        texts = _first_texts(runner, source.relation, quote(column.name), 1) if column.kind == "other" else []
        if texts and texts[0].startswith("{"):
            spread = shlex.quote(f"select unnest({quote(column.name)}) from data")
            route = f" If its keys are the items, give --query {spread} --one-hot '*'" * source.is_file
            raise InputError(_no_list(column, texts[0]) + route)


def _no_list(column: Column, cell: str) -> str:
    return (
        f"The column {column.name!r} holds records or maps, such as {cell[:80]}. "
        "Make an item, or a list of items, of each in --query."
    )


def record_fields(runner: Runner, rows: Relation, cell: str, column: Column, or_bare: bool = False) -> dict[str, Field]:
    """By dotted name, the fields of the first records, if the cells are lists of records `or_bare` ones."""
    if column.element not in (None, "other") or column.kind not in ("list", "text", "other"):
        return {}
    start = rf"^\s*\[{'?' * or_bare}{_RECORD}"
    found = runner.fetch(
        "items/shapes/records", rows=rows, cell=cell, is_list=bool(column.element), start=start, up_to=_RECORDS_TO_PROBE
    )
    try:
        cells = [json.loads(text) for (text,) in found]
    except ValueError:
        raise InputError(f"The column {column.name!r} holds records that are not JSON. Save it as JSON.") from None
    records = [record for each in cells for record in (each if isinstance(each, list) else [each])]
    fields = dict.fromkeys(field for record in records for field in _fields_in(record, ()) if field.path)
    nesting = {field.path[:depth] for field in fields for depth in range(len(field.path))}
    in_order = sorted(fields, key=lambda field: field.is_list)  # a list in any record makes the field one
    return {".".join(field.path): field for field in in_order if field.path not in nesting}


def _fields_in(value: Any, path: tuple[str, ...]) -> Iterator[Field]:
    if not isinstance(value, dict):
        yield Field(path, isinstance(value, list))
        return
    for key, each in value.items():
        yield from _fields_in(each, (*path, key))


def likeliest_field(fields: dict[str, Field]) -> str:
    """By its own name, or else by that of a record around it."""
    patterns = [(pattern, -1) for pattern in (*ITEM_NAMES, "name")] + [(pattern, 0) for pattern in ITEM_NAMES]
    named = (name for pattern, at in patterns for name in fields if re.search(pattern, fields[name].path[at], re.I))
    return next(named, next(iter(fields)))


def _field(column: Column, fields: dict[str, Field], asked: str | None) -> Field:
    if asked is None:
        raise InputError(
            f"The column {column.name!r} holds lists of records, with the fields {', '.join(fields)}. Name the one "
            f"that is the item, as in --item-list {shlex.quote(f'{column.name}.{likeliest_field(fields)}')}"
        )
    for name, field in fields.items():
        if field.is_list and f"{asked}.".casefold().startswith(f"{name}.".casefold()):
            raise InputError(
                f"--item-list: {column.name}.{name} is a list within a list. "
                f"Give each record of {column.name!r} a row of its own with --query."
            )
    if found := fields.get(asked) or {name.casefold(): each for name, each in fields.items()}.get(asked.casefold()):
        return found
    raise InputError(f"--item-list: the column {column.name!r} has no field {asked!r}. {nearest(asked, fields)}")


def _of_records(runner: Runner, rows: Relation, column: Column, path: tuple[str, ...]) -> Members:
    if not column.element:
        item = runner.macro("items/shapes/item_lists", "json_field", path=path)
        return Members(runner.macro("items/shapes/item_lists", "json_records"), "text", item)
    item = runner.macro("items/shapes/item_lists", "field", path=path)
    typed = runner.step("items/shapes/unnested", rows=rows, carried=[], members=Members("cell", "other", item))
    return Members("cell", runner.columns(typed)[0].kind, item)
