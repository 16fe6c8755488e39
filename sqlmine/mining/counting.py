"""The ways to count an itemset's baskets. Each walks down the enumeration tree, a level at a time.

A level has the columns id, parent (its prefix's id, one level up), root (its first item), item (its last), key,
items, grp and min_count; and count, once it is counted.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sqlmine.mining.baskets import Baskets
from sqlmine.runner import Relation, Runner, Table

if TYPE_CHECKING:
    from sqlmine.mining.pairs import Pairs

BITS = 63  # of a signed 64-bit word, which all three engines have
_MOST_WORDS = 8

# Nanoseconds on two cores; only their ratios matter. See docs/how-it-works.md.
_VERTICAL_LINE, _VERTICAL_ROW = 20, 60
_PROJECTED_OCCURRENCE, _PROJECTED_SLOT = 15, 80
_BYTES_A_SLOT = 60


class Counter(ABC):
    @abstractmethod
    def descend(self, level: Relation, length: int, children: Relation | None = None) -> None:
        """Make ready to count extensions of this level's itemsets, or only of the parents of `children`."""

    @abstractmethod
    def count(self, candidates: Relation, length: int, floor: int = 0) -> Table:
        """The candidates that reach their own threshold and `floor`, with their counts."""

    @abstractmethod
    def close(self) -> None: ...


class Scan(Counter):
    """Tests each basket against the candidates that start with one of its items."""

    def __init__(self, runner: Runner, baskets: Baskets) -> None:
        self.runner, self.baskets = runner, baskets

    def descend(self, level: Relation, length: int, children: Relation | None = None) -> None:
        """A scan keeps nothing from one level to the next."""

    def count(self, candidates: Relation, length: int, floor: int = 0) -> Table:
        return self.runner.table(
            "counting/scan", baskets=self.baskets.table, itemsets=candidates, length=length, floor=floor
        )

    def close(self) -> None:
        """A scan holds no table."""


@dataclass(frozen=True)
class Plan:
    method: str
    words: int  # in a row of a bitmap
    memory: int  # bytes that all its bitmaps would take while they are built


class Bitmaps(Counter):
    """An itemset's bitmap is its prefix's, ANDed with its last item's.

    Vertical bitmaps have a bit for every basket. Projected ones have a bit only for the baskets that hold the
    itemset's root, numbered afresh, so they are short and dense. Either numbering is a `space`.
    """

    def __init__(
        self,
        runner: Runner,
        baskets: Baskets,
        plan: Plan,
        itemsets: Relation,
        pairs: "Pairs | None",
        *,
        keep_slots: bool = False,
    ) -> None:
        """`itemsets` holds every root and item that will be met. With `pairs`, all itemsets follow the item order."""
        self.runner, self.baskets = runner, baskets
        projected = plan.method == "projected"
        if runner.shared["absent"] or not projected:
            pairs = None
        self.first = 2 if pairs else 1  # the level whose bitmaps are the items' own
        self.layout: dict[str, Any] = {"words": plan.words, "projected": projected, "id_limit": baskets.id_limit}
        wanted = runner.table("counting/wanted", itemsets=itemsets, with_roots=not pairs, **self.layout)
        self.slots = _slots(runner, baskets, wanted, projected, pairs)
        if keep_slots and projected:
            self.slots = runner.keep(self.slots)
        self.items = runner.table("counting/item_bitmaps", slots=self.slots, **self.layout)
        self.current: Relation | None = None

    def descend(self, level: Relation, length: int, children: Relation | None = None) -> None:
        before = self.current
        if length == self.first:
            self.current = self.runner.view("counting/bitmaps", children=None, **self._of(level, length))
        elif length > self.first:
            self.current = self.runner.table("counting/bitmaps", children=children, **self._of(level, length))
            self.runner.drop([before])

    def count(self, candidates: Relation, length: int, floor: int = 0) -> Table:
        return self.runner.table("counting/bitmap_count", children=None, floor=floor, **self._of(candidates, length))

    def _of(self, itemsets: Relation, length: int) -> dict[str, Any]:
        prefixes = self.current if length > self.first else None
        return {"itemsets": itemsets, "prefixes": prefixes, "item_bitmaps": self.items, **self.layout}

    def covers(self, level: Relation, sets: Relation) -> Table:
        """The bitmaps of those `sets` that are in the level last descended to, a word to a row."""
        return self.runner.table("counting/set_words", bitmaps=self.current, level=level, sets=sets, **self.layout)

    def close(self) -> None:
        self.runner.drop([self.current, self.items])


def _slots(runner: Runner, baskets: Baskets, wanted: Table | None, projected: bool, pairs: "Pairs | None") -> Relation:
    """Which bit of which bitmap each basket sets: space, item, basket and slot."""
    parts = []
    if projected:
        parts.append(
            runner.view(
                "counting/projected_slots", baskets=baskets.table, wanted=wanted, pairs=pairs, id_limit=baskets.id_limit
            )
        )
    if not projected or (wanted and runner.shared["absent"]):
        parts.append(runner.view("counting/vertical_slots", baskets=baskets.table, wanted=wanted))
    return runner.union(parts)


def item_bitmaps(runner: Runner, baskets: Baskets, words: int) -> Table:
    """The vertical bitmap of every item."""
    slots = _slots(runner, baskets, None, False, None)
    return runner.table("counting/item_bitmaps", slots=slots, words=words, id_limit=baskets.id_limit)


def choose_plan(runner: Runner, baskets: Baskets, itemsets: Relation, method: str, pairs: "Pairs | None") -> Plan:
    """The cheaper kind of bitmap for these itemsets, unless `method` names one."""
    number, root_count, slots = (
        float(each or 0)
        for each in runner.one(
            "counting/workload", itemsets=itemsets, items=baskets.items, pairs=pairs and pairs.counts
        )
    )
    basket_count = baskets.total / max(baskets.groups.rows, 1)
    if method == "auto":
        rows = number * min(basket_count / (BITS * _MOST_WORDS), root_count)
        vertical = baskets.line_count * _VERTICAL_LINE + rows * _VERTICAL_ROW
        projected_rows = number * max(root_count / (BITS * _MOST_WORDS), 1)
        occurrences = pairs.occurrence_count if pairs else 2 * baskets.pair_count
        projected = occurrences * _PROJECTED_OCCURRENCE + slots * _PROJECTED_SLOT + projected_rows * _VERTICAL_ROW
        method = "projected" if projected < vertical else "vertical"
    if method == "projected":
        words = next((each for each in (1, 2, 4) if root_count <= each * BITS), _MOST_WORDS)
        return Plan(method, words, int(slots * _BYTES_A_SLOT))
    sparse = root_count < basket_count / (BITS * _MOST_WORDS)
    return Plan(method, 1 if sparse or basket_count <= BITS else _MOST_WORDS, int(number * basket_count / 8))


def make_counter(runner: Runner, baskets: Baskets, plan: Plan, itemsets: Relation, pairs: "Pairs | None") -> Counter:
    return Scan(runner, baskets) if plan.method == "scan" else Bitmaps(runner, baskets, plan, itemsets, pairs)
