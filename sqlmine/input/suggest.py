"""The likeliest shape of a table, to offer in an error. It is never acted on."""

import re
from typing import Any

from sqlmine.engines.base import Column
from sqlmine.errors import InputError
from sqlmine.input import one_hot
from sqlmine.input.sources import Source
from sqlmine.options import Options
from sqlmine.quoting import quote
from sqlmine.runner import Runner

_BASKET_NAMES = (
    "basket",
    "order",
    "invoice",
    "transaction",
    "receipt",
    "ticket",
    "cart",
    "^tid$",
    "session",
    "visit",
    "member",
    "customer",
    "user",
)
_ITEM_NAMES = ("^(item|product)s?(.?name)?$", "item", "product", "sku", "stock", "article", "page", "descr")
_NOT_A_KEY = re.compile(r"date|time|_at$|price|quantity|amount|count$", re.IGNORECASE)


def _named(columns: list[Column], patterns: tuple[str, ...]) -> Column | None:
    keys = [each for each in columns if each.kind in ("text", "integer", "other") and not _NOT_A_KEY.search(each.name)]
    return next((each for pattern in patterns for each in keys if re.search(pattern, each.name, re.IGNORECASE)), None)


def likeliest_shape(runner: Runner, source: Source, options: Options) -> dict[str, Any]:
    columns = [each for each in source.columns if each not in source.pick(options.by, "by")] or source.columns
    if lists := [each for each in columns if each.kind == "list"]:
        return {"item_list": lists[0].name}
    if len(columns) == 1 and source.is_file and "," in columns[0].name:
        return {"no_header": True, "item_list": "column0"}
    if len(columns) == 1:
        return {"basket_per_line": True} if source.is_file else {"item_list": columns[0].name}
    numbered = [each.name for each in columns if re.fullmatch(r"(item|product).?\d+", each.name, re.IGNORECASE)]
    if len(numbered) > 1:
        return {"item": tuple(numbered)}
    basket = _named(columns, _BASKET_NAMES)
    item = _named([each for each in columns if each != basket], _ITEM_NAMES)
    if basket and item:
        return {"basket": options.basket or (basket.name,), "item": (item.name,)}
    if source.is_file and _is_ragged(runner, source):
        return {"basket_per_line": True}
    if len(columns) == 2:
        return {"basket": (columns[0].name,), "item": (columns[1].name,)}
    key = _named(columns, ("(^|_)id$",))
    shape = "one_hot" if _is_one_hot(runner, source, columns[1:]) else "attributes"
    return {shape: ("*",), "basket": options.basket or (key and (key.name,))}


def _is_ragged(runner: Runner, source: Source) -> bool:
    """Whether the file is all text, and its columns are ever emptier from left to right."""
    filled = runner.aggregate(source.relation, *(f"count({quote(each.name)})" for each in source.columns))
    falling = list(filled) == sorted(filled, reverse=True) and filled[-1] < filled[0]
    return falling and all(each.kind == "text" for each in source.columns)


def _is_one_hot(runner: Runner, source: Source, columns: list[Column]) -> bool:
    try:
        one_hot.items(runner, source, columns, None)
    except InputError:
        return False
    return True
