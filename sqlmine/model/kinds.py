"""The kinds of result, as data: their lists of items, their measures and their order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlmine.model.errors import InputError

#: Columns to order by, each with whether its highest values come first. NULL comes last.
Order = tuple[tuple[str, bool], ...]

#: The columns that --value adds.
VALUES = ("value", "basket_value")
P_VALUES = ("p_value", "p_adjusted")
RULE_COUNTS = ("count", "antecedent_count", "consequent_count", "total_baskets")
#: What stands between the items of a list in a flat result.
JOINER = " + "
_LOWEST_IS_BEST = (*P_VALUES, "imbalance")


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
    #: What --measures offers. Each but the p-values is a macro in sql/patterns/<noun>_measures.sql.
    measures: tuple[str, ...] = ()
    #: Further columns that an option may name, and that --measures all leaves out.
    unlisted: tuple[str, ...] = ()
    #: The measure to sort by unless the user names one, and those that then settle a tie.
    sort_by: str = "count"
    ties: tuple[str, ...] = ("count",)
    #: Whether each row is about one basket.
    by_basket: bool = False

    @property
    def item_lists(self) -> list[str]:
        return [name for side in self.sides.items() for name in side]

    def lists(self, *, absent: bool, labelled: bool) -> list[str]:
        """The list columns of a result, in their order."""
        items = [*self.sides, *(self.sides.values() if absent else ())]
        return items + [labels_of(name) for name in items if labelled]

    def sorting(self, sort_by: str | None) -> tuple[str, bool]:
        """What --sort-by means: the measure, and whether its highest values come first."""
        name, _, direction = (part.strip() for part in (sort_by or self.sort_by).lower().partition(":"))
        if direction not in ("", "asc", "desc"):
            raise InputError(f"--sort-by takes MEASURE, MEASURE:asc or MEASURE:desc, not {sort_by!r}.")
        return name, direction == "desc" if direction else name not in _LOWEST_IS_BEST

    def order(self, sort_by: str | None, columns: Sequence[str]) -> Order:
        """The order of the rows of one group. No two of them tie."""
        first = self.sorting(sort_by)
        ties = tuple((name, True) for name in self.ties if name != first[0])
        return (first, *ties, *ascending(name for name in self.item_lists if name in columns))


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
        *("jaccard", "imbalance", "collective_strength", *P_VALUES),
    ),
    unlisted=("length",),
    sort_by="lift",
    ties=("count", "confidence"),
)
#: Rules that were counted again, on other data. No search stands behind them for a p-value to be adjusted to.
RECOUNTED = replace(RULES, measures=tuple(name for name in RULES.measures if name != "p_adjusted"), unlisted=())
ITEMSETS = ResultKind(
    "itemsets",
    "itemset",
    columns=("length", "count", "support", "total_baskets"),
    told_by=("items", "count"),
    sides={"items": "absent"},
    measures=("interest_ratio", "all_confidence", "cosine", "jaccard", "chi_square", "collective_strength"),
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

KINDS = {kind.name: kind for kind in (RULES, ITEMSETS, OFFERS, BASKETS, PROFILE)}
#: For the list of each side of any kind, the list of its absent items.
ABSENT_OF = {side: absent for kind in KINDS.values() for side, absent in kind.sides.items()}
ITEM_LISTS = [name for side in ABSENT_OF.items() for name in side]
