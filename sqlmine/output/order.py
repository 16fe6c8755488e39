"""A result's columns under the user's names, and its printed order."""

from collections.abc import Iterable, Sequence

from sqlmine.columns import ITEM_LISTS
from sqlmine.errors import InputError
from sqlmine.quoting import quote


def ascending(names: Iterable[str]) -> list[str]:
    return [f"{quote(name)} asc nulls last" for name in names]


def best_first(columns: Sequence[str], sort_by: str, descending: bool, by: Sequence[str] = ()) -> str:
    """Group by group, then by the measure, then by count, then a rule's confidence, then the lists. No two tie."""
    terms = [*ascending(by), f"{quote(sort_by)} {'desc' if descending else 'asc'} nulls last"]
    ties = ["count", "confidence"] if "antecedent" in columns else ["count"]
    terms += [f"{quote(name)} desc nulls last" for name in ties if name != sort_by]
    return ", ".join(terms + ascending(name for name in ITEM_LISTS if name in columns and name not in by))


def result_columns(users: Sequence[tuple[str, str]], own: Sequence[str]) -> dict[str, str]:
    """The user's group and basket columns, then ours: each name with its expression."""
    for name, _ in users:
        if name.lower() in own:
            raise InputError(f"The result has its own column {name!r}. Rename yours with --query 'SELECT … AS other'.")
    return dict(users) | {name: f"found.{name}" for name in own}
