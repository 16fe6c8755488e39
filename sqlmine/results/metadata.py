"""What a stored result says of itself. docs/formats.md describes it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sqlmine.model.errors import InputError
from sqlmine.model.kinds import ITEMSETS, KINDS, RULES, ResultKind

#: A result with lists has the first format, which every release reads. A flat one has the second.
LISTS_FORMAT, NEWEST_FORMAT = 1, 2

#: It is empty where it was lost, as in a CSV file or a copy of the table.
Metadata = Mapping[str, Any]


def metadata_in(text: str | None) -> dict[str, Any]:
    """What sqlmine wrote in a table's comment or a Parquet file. Nothing, if the text is someone else's."""
    try:
        found = json.loads(text or "")
    except ValueError:
        return {}
    is_ours = isinstance(found, dict) and found.keys() >= {"format", "version", "kind", "options"}
    return found if is_ours and isinstance(found["format"], int) else {}


def in_layout(metadata: Metadata, *, flat: bool) -> dict[str, Any]:
    return {**metadata, "format": NEWEST_FORMAT if flat else LISTS_FORMAT} if metadata else {}


def check_format(metadata: Metadata, what: str) -> None:
    if metadata.get("format", 1) > NEWEST_FORMAT:
        raise InputError(f"{what} has format {metadata['format']}, from a newer sqlmine. Upgrade sqlmine to read it.")


def kind_of(columns: Sequence[str], metadata: Metadata) -> ResultKind:
    """Without metadata, and in a table of --keep-steps, the columns tell."""
    if (name := str(metadata.get("kind", "step"))) == "step":
        told = (kind for kind in KINDS.values() if kind.told_by and {*kind.told_by} <= {*columns})
        return next(told, ITEMSETS if "items" in columns and "antecedent" not in columns else RULES)
    if name not in KINDS:
        raise InputError(f"This sqlmine knows no result of the kind {name!r}. Its kinds are {', '.join(KINDS)}.")
    return KINDS[name]


def own_columns(kind: ResultKind) -> list[str]:
    """The columns that every result of the kind has, in their order."""
    return [*kind.lists(absent=False, labelled=False), *kind.columns]


def total_column(kind: ResultKind) -> str:
    """The column that says how many baskets or entities a row's group has. It is empty if the kind has none."""
    return next((name for name in kind.columns if name.startswith("total_")), "")


def key_count(columns: Sequence[str], metadata: Metadata) -> int:
    """How many of the user's columns, which name a group or a basket, precede the result's own."""
    kind, groups = kind_of(columns, metadata), len(group_columns(columns, metadata))
    return columns.index(kind.columns[0], groups) if kind.by_basket else groups


def group_columns(columns: Sequence[str], metadata: Metadata) -> list[str]:
    """They come first."""
    if "options" in metadata:
        return list(columns[: len(metadata["options"].get("by") or [])])
    kind = kind_of(columns, metadata)
    own = own_columns(kind)
    return [name for name in columns[: columns.index(own[0])] if name not in own]
