"""The likeliest shape of a table, to offer in an error. It is never acted on."""

import re
from dataclasses import replace
from typing import Any

from sqlmine.db.engine import Column
from sqlmine.db.quoting import as_text, quote
from sqlmine.db.runner import Runner
from sqlmine.items import list_cells, one_hot
from sqlmine.items.attributes import identifiers
from sqlmine.model.specs import Shape
from sqlmine.sources.files.reading import FILE_TABLE, folded
from sqlmine.sources.files.text_layout import other_separator
from sqlmine.sources.source import Source

_BASKET_NAMES = (
    *("basket", "order", "invoice", "transaction", "receipt", "ticket", "cart", "^tid$"),
    *("session", "visit", "member", "customer", "user"),
)
_ANY_BASKET = "(?i)" + "|".join(_BASKET_NAMES)
_NOT_A_KEY = re.compile(r"date|time|_at$|price|quantity|amount|count$", re.IGNORECASE)
_FLAG = r"(?i)[01](\.0)?|[?tfyn]|yes|no|true|false|nan?"
_YES = ("sim", "si", "sí", "sì", "oui", "ja", "da", "tak", "evet", "x", "да", "是")
_ROWS_TO_PROBE = 200

Suggestion = dict[str, Any]


def unwrapping(runner: Runner, source: Source, given: Shape) -> Suggestion | None:
    """For a file of one record with the rows in a list, as in {"orders": […]}, the options that reach those rows."""
    lists = [each for each in source.columns if each.element == "other"]
    if not (source.is_file and lists) or runner.count(source.relation, up_to=2) != 1:
        return None
    asked = {folded(name.partition(".")[0]) for name in (*given.item, given.item_list or given.words) if name}
    others = {folded(each.name) for each in source.columns if each not in lists}
    if given and asked <= others | {"*"}:
        return None
    for column in lists:
        fields = list_cells.record_fields(runner, source.relation, quote(column.name), column)
        field = (given.item_list or "").removeprefix(f"{column.name}.")
        is_one_basket = field != given.item_list and any(
            folded(name) == folded(field) and not each.is_list for name, each in fields.items()
        )
        holds_rows = any(each.is_list or re.search(_ANY_BASKET, name) for name, each in fields.items())
        if (holds_rows and not is_one_basket) or fields.keys() & given.item:
            return _inside(runner, source, column, replace(given, item_list=field if field != column.name else None))
    return None


def _inside(runner: Runner, source: Source, column: Column, given: Shape) -> Suggestion:
    records = f"unnest({quote(column.name)}, max_depth := 2)"
    rows = runner.select(source.relation, {"record": records})
    shape = (
        {} if given else likeliest_shape(runner, replace(source, relation=rows, columns=runner.columns(rows)), given)
    )
    return {"query": f"select {records} from {FILE_TABLE}", "item_list": given.item_list or None} | shape


def likeliest_shape(runner: Runner, source: Source, given: Shape) -> Suggestion:
    columns = [each for each in source.columns if each not in source.pick(given.by, "by")] or source.columns
    if len(columns) == 1 and source.is_file and "," in columns[0].name:
        return {"no_header": True, "item_list": "column0"}
    cells = _first_cells(runner, source, columns)
    if listed := _list_column(runner, source, cells):
        return listed
    if len(columns) == 1:
        [texts] = cells.values()
        separator = other_separator(texts, has_comma=any("," in text for text in texts))
        is_lines = source.is_file and not re.fullmatch(list_cells.ITEM_NAMES[0], columns[0].name, re.IGNORECASE)
        return ({"basket_per_line": True} if is_lines else {"item_list": columns[0].name}) | {"separator": separator}
    numbered = [each.name for each in columns if re.fullmatch(r"(item|product|v).?\d+", each.name, re.IGNORECASE)]
    if len(numbered) > 1 and not all(_is_flag(cells[each]) for each in columns if each.name in numbered):
        return {"item": tuple(numbered)}
    basket = _named(columns, _BASKET_NAMES)
    item = _named([each for each in columns if each != basket], list_cells.ITEM_NAMES)
    if basket and item and len(set(cells[basket])) < len(cells[basket]):
        return {"basket": given.basket or (basket.name,), "item": (item.name,)}
    if source.is_file and _is_ragged(cells):
        return {"basket_per_line": True}
    if records := _records(runner, source, cells, given):
        return records
    basket, item = (basket, item) if basket and item else columns[:2]
    return {"basket": given.basket or (basket.name,), "item": (item.name,)}


def _first_cells(runner: Runner, source: Source, columns: list[Column]) -> dict[Column, list[str]]:
    """For each column, those of its first cells that are not NULL, as text."""
    texts = {f"cell_{number}": as_text(quote(each.name)) for number, each in enumerate(columns)}
    view = runner.select(source.relation, texts)
    rows = runner.fetch("db/ordered", rows=view, order=None, limit=_ROWS_TO_PROBE)
    return {column: [row[place] for row in rows if row[place]] for place, column in enumerate(columns)}


def _named(columns: list[Column], patterns: tuple[str, ...]) -> Column | None:
    keys = [each for each in columns if each.kind in ("text", "integer", "other") and not _NOT_A_KEY.search(each.name)]
    return next((each for pattern in patterns for each in keys if re.search(pattern, each.name, re.IGNORECASE)), None)


def _list_column(runner: Runner, source: Source, cells: dict[Column, list[str]]) -> Suggestion | None:
    """A column of lists; or of text that spells lists, or whose parts recur more than its cells do."""
    for column, texts in cells.items():
        if column.kind == "list" or any(re.match(r"\s*(\[|\{|c\(|(frozen)?set\()", text) for text in texts[:1]):
            fields = list_cells.record_fields(runner, source.relation, quote(column.name), column)
            spelled = all(re.search(list_cells.Grammar.split_on(",").whole, text) for text in texts[:1])
            if fields or spelled or column.kind == "list":
                return {"item_list": f"{column.name}.{list_cells.likeliest_field(fields)}" if fields else column.name}
    for mark in ",;|":
        for column, texts in cells.items():
            parts = [part.strip() for text in set(texts) for part in text.split(mark)]
            mostly_split = column.kind == "text" and 2 * sum(mark in text for text in texts) >= len(texts) > 0
            if mostly_split and len(set(parts)) <= 0.75 * len(parts):
                return {"item_list": column.name, "separator": None if mark == "," else mark}
    return None


def _is_ragged(cells: dict[Column, list[str]]) -> bool:
    """Whether the file is all text, and its columns are ever emptier from left to right."""
    filled = list(map(len, cells.values()))
    falling = filled == sorted(filled, reverse=True) and filled[-1] < filled[0]
    return falling and all(each.kind == "text" for each in cells)


def _is_flag(texts: list[str]) -> bool:
    """Whether a column looks like presence and absence, or like quantities that are mostly zero."""
    zeros = sum(text in ("0", "0.0") for text in texts)
    return 2 * zeros >= len(texts) or all(re.fullmatch(_FLAG, text) for text in texts)


def _records(runner: Runner, source: Source, cells: dict[Column, list[str]], given: Shape) -> Suggestion | None:
    """One-hot columns or attributes, with the identifiers as the basket. Two columns are likelier to be lines."""
    keys = identifiers(runner, source.relation, {quote(each.name): each for each in cells})
    keys += [each for each in list(cells)[:1] if re.search("(?i)(^|_)id$", each.name) and each not in keys]
    columns = [each for each in cells if each not in keys]
    if len(columns) < 2:
        return None
    basket = given.basket or tuple(each.name for each in keys) or None
    words = {text.strip().lower() for each in columns for text in cells[each]}
    if len(words) <= 2 and (yes := words.intersection(_YES)):
        return {"one_hot": ("*",), "present": min(yes), "basket": basket}
    unclear = one_hot.survey(runner, source, columns)[1]
    flags = [each for each in columns if each not in unclear and _is_flag(cells[each])]
    if len(flags) > 1 and 4 * len(flags) >= 3 * len(columns):
        return {"one_hot": ("*",) if flags == columns else tuple(each.name for each in flags), "basket": basket}
    return {"attributes": ("*",), "basket": basket} if len(cells) > 2 else None
