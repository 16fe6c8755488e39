"""The columns of a saved result: which is which, and what type its text cells come to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from sqlmine.db.templates import render
from sqlmine.model.kinds import ABSENT_OF, CONTROLS, COVERING, ITEM_LISTS, KINDS, RULES, VALUES, labels_of
from sqlmine.results.flat import list_of
from sqlmine.results.metadata import own_columns
from sqlmine.results.numbers import is_whole

_NO_RESULT = "it is no sqlmine result. Rules have the columns antecedent and consequent; itemsets have items and count"
COLUMNS_OF_RULES = own_columns(RULES)
#: The list of a sequence that holds whole numbers, whatever its items are.
STEPS = "steps"

# The columns that each kind of result always has. Group and basket columns precede them.
_OWN = {kind.told_by: own_columns(kind) for kind in KINDS.values() if kind.told_by}
OWN_COLUMNS = [name for names in _OWN.values() for name in names]
# The numbers that a result may have beside its kind's own columns, and those of its own that are none.
_NUMBERS = {*RULES.columns, *CONTROLS, *COVERING, "length", "entity_count"}.union(*(k.measures for k in KINDS.values()))
_NO_NUMBERS = {"item", "method", "pattern"}
_NAMES_BY_ROLE = {
    "amount": VALUES,
    "flag": ["holds"],
    "items": list(ABSENT_OF),
    "list": [*ABSENT_OF.values(), *map(labels_of, ITEM_LISTS)],
}
_ROLES = {name: role for role, names in _NAMES_BY_ROLE.items() for name in names}
_PLAIN_TYPES = {"text": "varchar", "joined": "varchar", "measure": "double", "real": "double", "flag": "boolean"}
_EXPECTED = {"count": "a whole number", "measure": "a number", "amount": "a number", "flag": "true or false"}
_A_LIST = 'a JSON list such as ["tea","milk"]'
# The items of a flat file take the first of these types that would spell each of them as the file does.
_ITEM_TYPES = ("bigint", "hugeint", "double", "boolean")

Survey = Mapping[str, Any]


class NoResult(Exception):
    """Why a file cannot be loaded as a result."""


@dataclass(frozen=True)
class SavedColumn:
    cell: str
    header: str
    name: str
    role: str


def _folded(header: str) -> str:
    return header.strip().lower().replace(" ", "_")


def _kind_of(headers: Sequence[str]) -> list[str] | None:
    names = set(map(_folded, headers))
    return next((own for told_by, own in _OWN.items() if names.issuperset(told_by)), None)


def _role(name: str, own: Sequence[str]) -> str | None:
    if name == STEPS and name in own:
        return "items"
    if name in _ROLES or name not in _NUMBERS.union(own) - _NO_NUMBERS:
        return _ROLES.get(name)
    return "count" if is_whole(name) else "measure"


def named_columns(headers: Sequence[str], other_roles: Mapping[str, str] | None = None) -> list[SavedColumn]:
    """The named columns. Those before the result's own are groups or basket keys, even if named like a measure.

    In a flat result, the text of a list has the role "joined", and a column of one item the role "member".
    """
    if not (kind := _kind_of(headers)):
        raise NoResult(_NO_RESULT)
    names = [_folded(header) for header in headers]
    first_own = min(names.index(name) for name in kind if name in names)
    keys = first_own if names[first_own] == kind[0] else 0  # in rearranged columns, position tells nothing
    lists = [name for name in [*ITEM_LISTS, *{STEPS}.intersection(kind)] if name in names[keys:]]
    roles = {name: "member" for name in names[keys:] if list_of(name, lists)}
    if "member" in roles.values():
        roles |= dict.fromkeys([*lists, *map(labels_of, lists)], "joined")
    columns = []
    for index, (header, name) in enumerate(zip(headers, names, strict=True)):
        role = roles.get(name, _role(name.removeprefix("previous_"), kind)) if index >= keys else None
        if role and names[keys:].count(name) > 1:
            raise NoResult(f"it has more than one column named {name!r}")
        if role:
            columns.append(SavedColumn(f"cell_{index}", header, name, role))
        elif name:
            columns.append(SavedColumn(f"cell_{index}", header, header, (other_roles or {}).get(header, "text")))
    return columns


def typed(
    con: DuckDBPyConnection,
    cells: str,
    columns: Sequence[SavedColumn],
    known: Mapping[str, str] | None = None,
    *,
    is_json: bool = False,
) -> str:
    """Checks every cell in one pass, and gives the SELECT that casts them. Some headers' types may be `known`."""
    known = known or {}
    query = render(
        "results/saved/survey",
        cells=cells,
        columns=columns,
        plain_types=_PLAIN_TYPES,
        known=known,
        item_types=_ITEM_TYPES,
        is_json=is_json,
    )
    [row] = con.execute(query).fetchall()
    surveys = dict(zip(columns, row, strict=True))
    for column, survey in surveys.items():
        if (misfit := survey["misfit"]) is not None:
            other = f"of the type {known[column.header]}" if column.header in known else _A_LIST
            expected = _EXPECTED.get(column.role, other)
            raise NoResult(f"the column {column.header!r} holds {misfit[:80]!r}, which is not {expected}")
    types = [known.get(each.header) or _type(each, surveys) for each in columns]
    return render("results/saved/typed", cells=cells, columns=columns, types=types)


def _type(column: SavedColumn, surveys: Mapping[SavedColumn, Survey]) -> str:
    match column.role:
        case "items" if column.name == STEPS:
            return "integer[]"
        case "member" if list_of(column.name, [STEPS]):
            return "integer"
        case "items" | "list":
            item_lists = [each for each in surveys if each.name in ITEM_LISTS and each.role in ("items", "list")]
            return _element_type([surveys[each] for each in (item_lists if column in item_lists else [column])]) + "[]"
        case "member":
            of_items = [each for each in surveys if each.role == "member" and list_of(each.name, ITEM_LISTS)]
            members = [surveys[each] for each in of_items if surveys[each]["is_filled"]]
            return next((type for type in _ITEM_TYPES if members and all(each[type] for each in members)), "varchar")
        case "count":
            return "hugeint" if surveys[column]["is_huge"] else "bigint"
        case "amount":
            return _amount_type(surveys[column])
    return _PLAIN_TYPES[column.role]


def _element_type(surveys: Sequence[Survey]) -> str:
    """Items are decimals if they have one scale, and some are not spelled as a double would be."""
    scales = {scale for survey in surveys for scale in survey["scales"] if scale is not None}
    types = {
        "has_text": "varchar",
        "has_flags": "boolean",
        "has_decimals": f"decimal(38, {min(scales)})" if len(scales) == 1 and 0 not in scales else "double",
        "has_fractions": "double",
        "is_huge": "hugeint",
        "has_numbers": "bigint",
    }
    return next((type for sign, type in types.items() if any(survey[sign] for survey in surveys)), "varchar")


def _amount_type(survey: Survey) -> str:
    """Decimals are written with a fixed scale, though a spreadsheet drops zeros. Long, ragged fractions are doubles."""
    scale = survey["max_scale"]
    is_decimal = survey["is_plain"] and survey["digits"] + scale <= 38 and (scale <= 9 or scale == survey["min_scale"])
    return f"decimal(38, {scale})" if is_decimal else "double"
