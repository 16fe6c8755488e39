"""The ways to count an itemset's baskets. Each walks down the enumeration tree, a level at a time.

A level has the columns id, parent (its prefix's id, one level up), root (its first item), item (its last), key,
items, grp and min_count; and count, once it is counted.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any

from sqlmine.mining.baskets import Baskets
from sqlmine.mining.occurrences import MOST_QUICK_BUCKETS, Occurrences, find_occurrences
from sqlmine.runner import Relation, Runner, Table

BITS = 63  # of a signed 64-bit word, which all three engines have
MOST_WORDS = 8
_FEWEST_TO_SIFT = 2_000_000
_MOST_MASKS = 4


@dataclass(frozen=True)
class Plan:
    method: str
    words: int = MOST_WORDS  # in a row of a bitmap
    memory: int = 0  # bytes that all its bitmaps would take while they are built
    merge_equal: bool = False  # whether so many projected baskets are equal that merging them pays
    occurrences: Occurrences | None = None  # these two are what counting pairs left, if anything
    bitmaps: Table | None = None


class Counter(ABC):
    @abstractmethod
    def descend(self, level: Relation, length: int, children: Relation | None = None) -> None:
        """Make ready to count extensions of this level's itemsets, or only of the parents of `children`."""

    @abstractmethod
    def count(self, candidates: Relation, length: int, floor: int = 0) -> Table:
        """The candidates that reach their own threshold and `floor`, with their counts."""

    @abstractmethod
    def close(self) -> None:
        """Free what was kept."""


def make_counter(runner: Runner, baskets: Baskets, plan: Plan, itemsets: Relation) -> Counter:
    """`itemsets` holds every root that will be met, with every item that will be met under it."""
    return Scan(runner, baskets) if plan.method == "scan" else Bitmaps(runner, baskets, plan, itemsets)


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


def vertical_bitmaps(runner: Runner, baskets: Baskets, wanted: Table | None, words: int) -> Table:
    slots = runner.view("counting/vertical_slots", baskets=baskets.table, wanted=wanted)
    return runner.table("counting/item_bitmaps", slots=slots, words=words, projected=False, id_limit=baskets.id_limit)


class Bitmaps(Counter):
    """An itemset's bitmap is its prefix's, ANDed with its last item's.

    Vertical bitmaps have a bit for every basket. Projected ones have a bit only for the baskets that hold the
    itemset's root, numbered afresh, so they are short and dense. Either numbering is a `space`.
    """

    def __init__(
        self, runner: Runner, baskets: Baskets, plan: Plan, itemsets: Relation, *, traced: bool = False
    ) -> None:
        """If `traced`, `slots` keeps the way back from a bit to its basket."""
        self.runner, self.baskets = runner, baskets
        projected = plan.method == "projected"
        # The level whose bitmaps are the items' own. A root's own is needed only to be complemented or traced.
        self.first = 2 if projected and not (traced or runner.shared["absent"]) else 1
        self.layout: dict[str, Any] = {"words": plan.words, "projected": projected, "id_limit": baskets.id_limit}
        self.slots: Relation | None = None
        self.current: Relation | None = None
        self.borrowed = None if projected or runner.shared["absent"] or plan.words != MOST_WORDS else plan.bitmaps
        self.items = self.borrowed or self._item_bitmaps(plan, itemsets, traced)

    def _item_bitmaps(self, plan: Plan, itemsets: Relation, traced: bool) -> Table:
        runner, baskets = self.runner, self.baskets
        wanted = runner.table("counting/wanted", itemsets=itemsets, with_roots=self.first == 1, **self.layout)
        if plan.method == "vertical":
            return vertical_bitmaps(runner, baskets, wanted, plan.words)

        occurrences = given = plan.occurrences or find_occurrences(runner, replace(baskets, anchor_limit=0))
        if runner.engine.sifts and not given.sifted and given.size > _FEWEST_TO_SIFT:
            buckets = runner.table("counting/wanted_buckets", wanted=wanted, buckets=MOST_QUICK_BUCKETS, **self.layout)
            occurrences = given.sift(runner, buckets, MOST_QUICK_BUCKETS)
        projection = runner.view(
            "counting/projection",
            baskets=baskets.table,
            occurrences=occurrences,
            wanted=wanted,
            with_roots=self.first == 1,
        )
        masks = _MOST_MASKS + 1
        if plan.merge_equal and self.first == 2:
            masks = math.ceil((runner.aggregate(wanted, "max(place) + 1")[0] or 1) / BITS)
        if masks <= _MOST_MASKS:
            runs = runner.table("counting/runs", projection=projection, masks=masks)
            bitmaps = runner.table("counting/item_bitmaps", runs=runs, masks=masks, wanted=wanted, **self.layout)
        else:
            self.slots = (runner.table if traced else runner.view)("counting/projected_slots", projection=projection)
            parts = [self.slots]
            if runner.shared["absent"]:  # no list holds an absent root, so its subtree is counted vertically
                parts.append(runner.view("counting/vertical_slots", baskets=baskets.table, wanted=wanted))
            bitmaps = runner.table("counting/item_bitmaps", slots=runner.union(parts), **self.layout)
        runner.drop([occurrences.relation] if occurrences is not given else [])
        return bitmaps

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

    def words_of(self, level: Relation, sets: Relation) -> Table:
        """The bitmaps of those `sets` that are in the level last descended to, a word to a row."""
        return self.runner.table("counting/set_words", bitmaps=self.current, level=level, sets=sets, **self.layout)

    def close(self) -> None:
        self.runner.drop([self.current, None if self.borrowed else self.items])
