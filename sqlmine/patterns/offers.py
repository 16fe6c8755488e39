"""What to offer a basket: the items that its rules point to, and the commonest ones to fill up with."""

from dataclasses import dataclass, replace

from sqlmine.counting import Counter, Level
from sqlmine.db.quoting import as_text
from sqlmine.db.steps import Relation, Table
from sqlmine.items.baskets import Baskets, Coding, code_baskets, coded_alike
from sqlmine.items.dictionary import Dictionary
from sqlmine.items.shapes import Lines
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import Order
from sqlmine.model.specs import Method, Offering
from sqlmine.search.apriori import allowed

_COUNT, _COUNT_IN_FEW_LINES, _FEW_LINES = 3, 2, 10_000
_SPARE_RULES = 3  # of an item, beyond the number of offers: a basket may hold some of its consequents already
_RANKINGS = ("confidence", "lift")


@dataclass(frozen=True)
class Offers:
    """An offer is an antecedent with one consequent item.

    `table` has set_id (which ranks them, best first), item, name (the item as the data has it), label, confidence,
    lift, and the `lists` of the antecedent. `fired` has basket, item_id and set_id for each offer to a basket, and
    vote if they are `voted`. The table of `baskets` leads from a basket to its columns.
    """

    table: Table
    fired: Relation
    baskets: Baskets
    lists: list[str]
    labelled: bool
    voted: bool = False
    min_count: int | None = None


def order_of(spec: Offering) -> Order:
    """Of the rules that could make an offer."""
    first = (spec.sort_by or _RANKINGS[0]).strip().lower().removesuffix(":desc")
    if first not in _RANKINGS:
        raise InputError(f"Offers are ranked by --sort-by {' or '.join(_RANKINGS)}, not {spec.sort_by!r}.")
    return tuple((name, True) for name in dict.fromkeys([first, *_RANKINGS, "count"]))


def mined_offers(dictionary: Dictionary, served: Lines | None, spec: Offering) -> Offers:
    """From the pairs of a dictionary's baskets, to those baskets or to others that are `served`."""
    runner, support = dictionary.runner, spec.support
    lowest = 1 if support else _COUNT if dictionary.line_count >= _FEW_LINES else _COUNT_IN_FEW_LINES
    coding = Coding(support.min_count or lowest, support.min_support, keeps_columns=not served)
    baskets = code_baskets(runner, dictionary, coding)
    counts = runner.select(Counter(runner, baskets, Method()).pairs(), {"item_1": "a", "item_2": "b", "count": "count"})
    pairs = allowed(runner, baskets, Level(counts, Level(baskets.items)))
    how = {"order": order_of(spec), "voted": not spec.sort_by, "each": spec.offers + _SPARE_RULES}
    rules = runner.step(
        "patterns/offers/pair_rules", pairs=pairs, items=baskets.items, members=dictionary.members, **how
    )
    table = runner.table("patterns/offers/named", rules=rules, items=baskets.items, labels=dictionary.labels, **how)
    lists = coded_alike(runner, dictionary, baskets, served) if served else baskets.table
    runner.progress("Making offers")
    fired = runner.step("patterns/offers/fired", baskets=lists, offers=table)
    labelled, min_count = bool(dictionary.labels), None if dictionary.lines.by else baskets.lowest_count
    shown = ["antecedent", *["antecedent_labels"] * labelled]
    return Offers(table, fired, replace(baskets, table=lists), shown, labelled, not spec.sort_by, min_count)


def best_offers(dictionary: Dictionary, offers: Offers, top: int) -> Relation:
    """The columns grp, those of the basket, rank, and those of an offer."""
    runner = dictionary.runner
    ranked = runner.step("patterns/offers/ranked", fired=offers.fired, voted=offers.voted, top=top)
    return runner.step("patterns/offers/made", ranked=ranked, offers=offers, lines=dictionary.lines)


def popular_items(dictionary: Dictionary, lines: Lines) -> Table:
    """The columns grp, name and place, from the commonest item down."""
    return dictionary.runner.table("patterns/offers/popular", lines=lines, name=name_of(dictionary))


def fillers(dictionary: Dictionary, served: Lines, made: Relation | None, popular: Table, top: int) -> Relation:
    """The columns grp, those of the basket, name and rank, for the popular items that top up the offers `made`."""
    given = {"lines": served, "name": name_of(dictionary), "made": made, "popular": popular, "top": top}
    return dictionary.runner.step("patterns/offers/fillers", **given)


def name_of(dictionary: Dictionary) -> str:
    """A line's item, as a node of the dictionary."""
    return as_text("item") if dictionary.kind == "text" else "item"
