"""The kinds of result, as data: their lists of items, their measures and their order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlmine.model.errors import InputError

#: Columns to order by, each with whether its highest values come first. NULL comes last.
Order = tuple[tuple[str, bool], ...]

#: The columns that --value adds.
VALUES = ("value", "basket_value")
#: And those that a control adds, and --cover.
CONTROLS = ("expected_count", "adjusted_lift", "z")
COVERING = ("rank", "new_count", "new_confidence")
P_VALUES = ("p_value", "p_adjusted")
RULE_COUNTS = ("count", "antecedent_count", "consequent_count", "total_baskets")
#: What stands between the steps of a sequence.
ARROW = " → "
#: The measures that are no closed formula of the counts.
NO_FORMULA = (*P_VALUES, "improvement")
#: What stands between the items of a list in a flat result.
JOINER = " + "


class Computed(str):
    """In an order, a column's name that stands for an expression on it. `formula` has {} in its place."""

    formula: str

    def __new__(cls, name: str, formula: str = "{}") -> "Computed":
        (computed := super().__new__(cls, name)).formula = formula
        return computed


@dataclass(frozen=True)
class ResultKind:
    """`name` is the one in a stored result's metadata, and `noun` what a row is called."""

    name: str
    noun: str
    #: The columns that every such result has, after its groups and its lists.
    columns: tuple[str, ...]
    #: The columns by which it is known in a file that has no metadata.
    told_by: tuple[str, ...] = ()
    #: The list of each side's items, with the list of that side's absent items.
    sides: Mapping[str, str] = field(default_factory=dict)
    #: What --measures offers. Each that is a closed formula is a macro in sql/patterns/<noun>_measures.sql.
    measures: tuple[str, ...] = ()
    #: Further columns that an option may name, and that --measures all leaves out.
    unlisted: tuple[str, ...] = ()
    #: The measure to sort by unless the user names one, and those that then settle a tie.
    sort_by: str = "count"
    ties: tuple[str, ...] = ("count",)
    #: The measures whose lowest values are the best.
    lowest_is_best: tuple[str, ...] = (*P_VALUES, "imbalance")
    #: The SQL condition on the rows that are worth a place on the screen.
    worth_showing: str | None = None
    #: Where the items have an order, the column that stands before their list, and the one after it.
    beside_lists: tuple[str, ...] = ()
    #: Whether each row is about one basket.
    by_basket: bool = False

    @property
    def item_lists(self) -> list[str]:
        return [name for side in self.sides.items() for name in side]

    def lists(self, *, absent: bool, labelled: bool) -> list[str]:
        """The list columns of a result, in their order."""
        items = [*self.sides, *(self.sides.values() if absent else ())]
        labels = [labels_of(name) for name in items if labelled]
        return [*self.beside_lists[:1], *items, *self.beside_lists[1:], *labels]

    def sorting(self, sort_by: str | None) -> tuple[str, bool]:
        """What --sort-by means: the measure, and whether its highest values come first."""
        if not sort_by:
            return self.sort_by, self.sort_by not in self.lowest_is_best
        name, _, direction = (part.strip() for part in sort_by.lower().partition(":"))
        if direction not in ("", "asc", "desc"):
            raise InputError(f"--sort-by takes MEASURE, MEASURE:asc or MEASURE:desc, not {sort_by!r}.")
        return name, direction == "desc" if direction else name not in self.lowest_is_best

    def order(self, sort_by: str | None, columns: Sequence[str]) -> Order:
        """The order of the rows of one group. No two of them tie."""
        first = self.sorting(sort_by)
        ties = tuple((name, True) for name in self.ties if name != first[0])
        lists = [*self.item_lists, *self.beside_lists[1:]]
        return (first, *ties, *ascending(name for name in lists if name in columns))

    def stored_order(self, options: Mapping[str, Any], columns: Sequence[str]) -> Order:
        """That of a stored result with these columns, from the options in its metadata."""
        if options.get("cover") and "rank" in columns:
            return ascending(["rank"])
        asked = sort_by_of(options)
        return self.order(asked if self.sorting(asked)[0] in columns else None, columns)


def sort_by_of(options: Mapping[str, Any]) -> str | None:
    """Under a control, rules are sorted by their adjusted lift unless the user says otherwise."""
    is_controlled = options.get("control_for") or options.get("control_for_size")
    return options.get("sort_by") or ("adjusted_lift" if is_controlled else None)


def ascending(names: Iterable[str]) -> Order:
    return tuple((name, False) for name in names)


def labels_of(items: str) -> str:
    """The column that holds the labels of a list of items."""
    return "labels" if items == "items" else f"{items}_labels"


def members_of(items: str, count: int) -> list[str]:
    """The columns of a flat result that each hold one item of a list."""
    return [f"{'item' if items == 'items' else items}_{place}" for place in range(1, count + 1)]


RULES = ResultKind(
    "rules",
    "rule",
    columns=("count", "support", "confidence", "lift", *RULE_COUNTS[1:]),
    told_by=("antecedent", "consequent"),
    sides={"antecedent": "antecedent_absent", "consequent": "consequent_absent"},
    measures=(
        *("antecedent_support", "consequent_support", "reverse_confidence", "leverage", "conviction", "certainty"),
        *("zhang", "phi", "chi_square", "odds_ratio", "all_confidence", "max_confidence", "kulczynski", "cosine"),
        *("jaccard", "imbalance", "collective_strength", *P_VALUES, "improvement"),
    ),
    unlisted=("length",),
    sort_by="lift",
    ties=("count", "confidence"),
)
#: Rules that were counted again, on other data. They lack the measures that need a search behind them.
RECOUNTED = replace(
    RULES, measures=tuple(name for name in RULES.measures if name not in ("p_adjusted", "improvement")), unlisted=()
)
ITEMSETS = ResultKind(
    "itemsets",
    "itemset",
    columns=("length", "count", "support", "total_baskets"),
    told_by=("items", "count"),
    sides={"items": "absent"},
    measures=("interest_ratio", "all_confidence", "cosine", "jaccard", "chi_square", "collective_strength"),
)
SUBSTITUTES = ResultKind(
    "substitutes",
    "pair",
    columns=("count", *CONTROLS),
    told_by=("items", "expected_count"),
    sides={"items": "absent"},
    sort_by="z",
    lowest_is_best=("z", "adjusted_lift"),
)
CHANGES = ResultKind(
    "compare",
    "itemset",
    columns=(
        *("length", "target_count", "baseline_count", "target_support", "baseline_support", "difference", "ratio"),
        *("z", "p_adjusted", "target_baskets", "baseline_baskets"),
    ),
    told_by=("items", "target_count"),
    sides={"items": "absent"},
    sort_by=Computed("z", "abs({})"),
    ties=("target_count", "baseline_count"),
)
SEQUENCES = ResultKind(
    "sequences",
    "pattern",
    columns=("length", "count", "support", "confidence", "lift", "total_entities"),
    told_by=("pattern", "steps"),
    sides={"items": "absent"},
    worth_showing="steps[length] > 1",
    beside_lists=("pattern", "steps"),
)
BACKTEST = ResultKind(
    "backtest", "method", columns=("method", "baskets", "offered", "hits", "hit_rate"), told_by=("method", "hits")
)
OFFERS = ResultKind(
    "recommend",
    "recommendation",
    columns=("item", "rank", "confidence", "lift", "antecedent"),
    told_by=("item", "rank"),
    by_basket=True,
)
BASKETS = ResultKind("baskets", "row", columns=("holds",), told_by=("holds",), by_basket=True)
PROFILE = ResultKind("profile", "support level", columns=("support", "count", "items", "pairs"))

#: Where the columns of one kind include those that tell another, it stands first.
KINDS = {
    kind.name: kind for kind in (RULES, SEQUENCES, SUBSTITUTES, CHANGES, ITEMSETS, OFFERS, BASKETS, BACKTEST, PROFILE)
}
#: For the list of each side of any kind, the list of its absent items.
ABSENT_OF = {side: absent for kind in KINDS.values() for side, absent in kind.sides.items()}
ITEM_LISTS = [name for side in ABSENT_OF.items() for name in side]
