"""The ways to count an itemset's baskets. Each walks down the enumeration tree, a level at a time.

A level has the columns id, parent (its prefix's id, one level up), root (its first item), item (its last), key,
items, grp and min_count; and count, once it is counted.
"""

from abc import ABC, abstractmethod
from typing import Any

from sqlmine.engines.base import Hints
from sqlmine.mining.baskets import Baskets
from sqlmine.mining.bitmaps import USUAL_WORDS, Plan, is_sparse, projected_bitmaps, vertical_bitmaps
from sqlmine.runner import Relation, Runner, Table

_ROWS_FOR_AN_ARRAY = range(10_000, 2**20)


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


class Bitmaps(Counter):
    """An itemset's bitmap is its prefix's, ANDed with its last item's."""

    def __init__(self, runner: Runner, baskets: Baskets, plan: Plan, itemsets: Relation) -> None:
        """If the plan is traced, projected bitmaps have a `numbering`, the way back from a bit to its basket."""
        self.runner = runner
        projected, absent = plan.method == "projected", runner.shared["absent"]
        # The level whose bitmaps are the items' own. A root's own is needed only to be complemented or traced.
        self.first = 2 if projected and not (plan.traced or absent) else 1
        self.layout: dict[str, Any] = {"words": plan.words, "projected": projected, "id_limit": baskets.id_limit}
        self.sparse = not projected and is_sparse(runner, baskets)
        self.current: Relation | None = None
        self.numbering: Table | None = None
        self.borrowed = None if projected or absent else plan.bitmaps
        if self.borrowed:
            self.items = self.borrowed
            return
        wanted = runner.table("counting/wanted", itemsets=itemsets, with_roots=self.first == 1, **self.layout)
        if projected:
            self.items, self.numbering = projected_bitmaps(runner, baskets, plan, wanted, with_roots=self.first == 1)
            runner.drop([] if plan.traced else [self.numbering])
        else:
            self.items = vertical_bitmaps(runner, baskets, plan, wanted)

    def descend(self, level: Relation, length: int, children: Relation | None = None) -> None:
        before = self.current
        if length == self.first:
            self.current = self.runner.view("counting/bitmaps", children=None, **self._of(level, length))
        elif length > self.first:
            self.current = self.runner.table(
                "counting/bitmaps", children=children, sparse=self.sparse, **self._of(level, length)
            )
            self.runner.drop([before])

    def count(self, candidates: Relation, length: int, floor: int = 0) -> Table:
        rows = candidates.rows if isinstance(candidates, Table) else 0
        hints = Hints(dense_keys=rows if rows in _ROWS_FOR_AN_ARRAY and self.layout["words"] >= USUAL_WORDS else 0)
        bitmaps = self._of(candidates, length)
        return self.runner.table("counting/bitmap_count", hints, children=None, floor=floor, **bitmaps)

    def _of(self, itemsets: Relation, length: int) -> dict[str, Any]:
        prefixes = self.current if length > self.first else None
        return {"itemsets": itemsets, "prefixes": prefixes, "item_bitmaps": self.items, **self.layout}

    def words_of(self, level: Relation, sets: Relation) -> Table:
        """The bitmaps of those `sets` that are in the level last descended to, a word to a row."""
        return self.runner.table("counting/set_words", bitmaps=self.current, level=level, sets=sets, **self.layout)

    def close(self) -> None:
        self.runner.drop([self.current, None if self.borrowed else self.items])
