"""What the report shows for each kind of result, as data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from sqlmine.model.errors import InputError
from sqlmine.model.kinds import ITEMSETS, RULE_COUNTS, RULES, ResultKind
from sqlmine.results.metadata import kind_of
from sqlmine.results.report import cards
from sqlmine.results.report.excerpt import Excerpt, columns_of
from sqlmine.results.report.patterns import Pattern
from sqlmine.results.report.pictures import lattice, matrix, network, scatter
from sqlmine.results.report.pictures.picture import Picture

#: The pictures that Python can ask for by name.
PLOTS = ("scatter", "network", "matrix")


@dataclass(frozen=True)
class View:
    """The table has a column for each of the result's numbers without being told of it."""

    kind: ResultKind
    title: str
    #: The table's heading for each side. `{basket}` is the word for a basket.
    sides: tuple[str, ...]
    #: Each gives None if it has nothing to draw.
    pictures: Mapping[str, Callable[[Excerpt, list[Pattern]], Picture | None]]
    #: Puts a row in words, and the SQL condition on the rows that are worth it.
    card: Callable[[Pattern, str], cards.Card]
    card_if: str
    #: The numbers that the table leaves out, unless the rows are sorted by one.
    hidden: tuple[str, ...] = ("total_baskets",)


_VIEWS = (
    View(
        RULES,
        "Association rules",
        sides=("If a {basket} has", "then it has"),
        pictures={"scatter": scatter.of_rules, "network": network.draw, "matrix": matrix.draw},
        card=cards.of_rule,
        card_if="confidence is not null and lift is not null",  # an evaluated rule's sides may never occur
        hidden=RULE_COUNTS[1:],
    ),
    View(
        ITEMSETS,
        "Frequent itemsets",
        sides=("Items",),
        pictures={"lattice": lattice.draw, "scatter": scatter.of_itemsets},
        card=cards.of_itemset,
        card_if="length > 1",
    ),
)


def view_of(con: DuckDBPyConnection, table: str, metadata: dict[str, Any]) -> View:
    kind = kind_of(list(columns_of(con, table)), metadata)
    views = {view.kind.name: view for view in _VIEWS}
    if kind.name not in views:
        raise InputError(f"A result of {kind.name} has no plot or report. These have: {', '.join(views)}.")
    return views[kind.name]
