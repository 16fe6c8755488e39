"""What the report shows for each kind of result, as data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from duckdb import DuckDBPyConnection

from sqlmine.model.errors import InputError
from sqlmine.model.kinds import (
    BACKTEST,
    CHANGES,
    CONTROLS,
    COVERING,
    ITEMSETS,
    RULE_COUNTS,
    RULES,
    SEQUENCES,
    SUBSTITUTES,
    ResultKind,
)
from sqlmine.results.metadata import kind_of
from sqlmine.results.report import cards, measures, wording
from sqlmine.results.report.excerpt import Excerpt, columns_of
from sqlmine.results.report.patterns import Pattern
from sqlmine.results.report.pictures import bars, flow, lattice, matrix, network, scatter
from sqlmine.results.report.pictures.picture import Picture

#: The pictures that Python can ask for by name.
PLOTS = ("scatter", "network", "matrix", "bars", "flow")


@dataclass(frozen=True)
class View:
    """The table has a column for each of the result's numbers without being told of it."""

    kind: ResultKind
    title: str
    #: The table's heading for each side. `{basket}` is the word for a basket.
    sides: tuple[str, ...]
    #: Each gives None if it has nothing to draw. The first of the PLOTS among them is the default in Python.
    pictures: Mapping[str, Callable[[Excerpt, list[Pattern]], Picture | None]]
    #: Puts a row in words; and for each heading, the SQL condition on the rows that are worth it.
    card: Callable[[Pattern, Excerpt], cards.Card]
    cards_if: Mapping[str, str]
    #: Stands under each such heading. `{choice}` says how the rows were chosen.
    cards_note: str = "{choice} They show what goes together, not what causes what."
    #: What a reader must know first.
    about: Callable[[Excerpt], str] = lambda _: ""
    #: The numbers that the table leaves out, unless the rows are sorted by one.
    hidden: tuple[str, ...] = ("total_baskets",)
    #: The numbers that it puts first, where a wide table shows them without scrolling.
    leading: tuple[str, ...] = ()
    #: What the page says of each number, under its table.
    meanings: Mapping[str, str] = field(default_factory=measures.MEANINGS.copy)
    #: Where the reader can ask for an item to stand: words for the position of a side, or of a step.
    places: Mapping[str, str] = field(default_factory=dict)


_STANDS_OUT = "What stands out"
_RULES = View(
    RULES,
    "Association rules",
    sides=("If a {basket} has", "then it has"),
    pictures={"scatter": scatter.of_rules, "network": network.draw, "matrix": matrix.draw},
    card=cards.of_rule,
    cards_if={_STANDS_OUT: "confidence is not null and lift is not null"},  # an evaluated rule's sides may never occur
    about=wording.about_control,
    hidden=RULE_COUNTS[1:],
    places={"": "on either side", "0": "on the “if” side", "1": "on the “then” side"},
)
#: Rules that have all of these columns get another view. The first that fits holds.
_VIEWS_OF_RULES = {
    COVERING: replace(
        _RULES,
        title="Rules that explain an outcome",
        pictures={"bars": bars.of_cover, **_RULES.pictures},
        card=cards.of_cover_rule,
        cards_if={"What each rule newly explains": "true"},
        cards_note="Each rule is the best on what those before it left. They show what goes together, not causes.",
        leading=COVERING,
    ),
    CONTROLS: replace(
        _RULES,
        card=cards.of_controlled_rule,
        cards_if={_STANDS_OUT: "adjusted_lift is not null"},
        leading=("count", *CONTROLS),
    ),
}
_VIEWS = (
    _RULES,
    View(
        ITEMSETS,
        "Frequent itemsets",
        sides=("Items",),
        pictures={"lattice": lattice.draw, "scatter": scatter.of_itemsets},
        card=cards.of_itemset,
        cards_if={_STANDS_OUT: "length > 1"},
    ),
    View(
        SEQUENCES,
        "Sequences",
        sides=("Steps",),
        pictures={"flow": flow.draw},
        card=cards.of_sequence,
        cards_if={_STANDS_OUT: "confidence is not null"},
        cards_note="{choice} They show what follows what, not what causes what.",
        about=wording.about_steps,
        hidden=("total_entities",),
        meanings=measures.MEANINGS_IN_STEPS,
        places={"": "in any step", "0": "in the first step", "-1": "in the last step"},
    ),
    View(
        SUBSTITUTES,
        "Substitutes",
        sides=("Items",),
        pictures={"bars": bars.of_substitutes, "scatter": scatter.of_substitutes},
        card=cards.of_substitutes,
        cards_if={_STANDS_OUT: "true"},
        cards_note="{choice} One item may replace the other, or the two may suit different people or occasions.",
    ),
    View(
        CHANGES,
        "What changed",
        sides=("Items",),
        pictures={"bars": bars.of_changes, "scatter": scatter.of_changes},
        card=cards.of_change,
        cards_if={"What rose": "difference > 0", "What fell": "difference < 0"},
        cards_note="{choice}",
        about=wording.about_sides,
        hidden=("length", "target_baskets", "baseline_baskets"),
    ),
    View(
        BACKTEST,
        "Backtest of offers",
        sides=("Method",),
        pictures={"bars": bars.of_backtest},
        card=cards.of_method,
        cards_if={"How the offers did": "hit_rate is not null"},
        cards_note="Rules are worth using if they beat the popular items.",
        about=wording.about_test,
    ),
)


def view_of(con: DuckDBPyConnection, table: str, metadata: dict[str, Any]) -> View:
    columns = list(columns_of(con, table))
    kind, views = kind_of(columns, metadata), {view.kind.name: view for view in _VIEWS}
    if kind.name not in views:
        raise InputError(f"A result of {kind.name} has no plot or report. These have: {', '.join(views)}.")
    fitting = (view for added, view in _VIEWS_OF_RULES.items() if kind is RULES and {*added} <= {*columns})
    return next(fitting, views[kind.name])
