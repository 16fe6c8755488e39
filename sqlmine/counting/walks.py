"""The ways to count. Each walks down the enumeration tree, a level at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from sqlmine.counting.bitmaps import projected_bitmaps, vertical_bitmaps
from sqlmine.counting.levels import Level
from sqlmine.counting.plans import USUAL_WORDS, Plan, is_sparse
from sqlmine.db.engine import Hints
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Step, Table
from sqlmine.items.baskets import Baskets, Ids

_ROWS_FOR_AN_ARRAY = range(10_000, 2**20)


class Walk(ABC):
    @abstractmethod
    def count(self, candidates: Level, floor: int = 0) -> Level:
        """The candidates that reach their own threshold and `floor`, with their counts."""

    def close(self) -> None:
        """Free what was kept."""
        return


@dataclass
class Scan(Walk):
    """Tests each basket against the candidates that start with one of its items."""

    runner: Runner
    baskets: Baskets

    def count(self, candidates: Level, floor: int = 0) -> Level:
        baskets = self.baskets
        counted = self.runner.table(
            "counting/scan", baskets=baskets.table, ids=baskets.ids, level=candidates, floor=floor
        )
        return candidates.within(counted)


@dataclass(frozen=True)
class Layout:
    """What a template must know of the bitmaps."""

    words: int
    projected: bool
    ids: Ids


class Bitmaps(Walk):
    """An itemset's bitmap is its prefix's, ANDed with its last item's."""

    def __init__(self, runner: Runner, baskets: Baskets, plan: Plan, sets: Relation) -> None:
        """`sets` holds every root that will be met, with every item that will be met under it."""
        self.runner, self.layout = runner, Layout(plan.words, plan.method == "projected", baskets.ids)
        # The level whose bitmaps are the items' own. A root's own is needed only to be complemented or traced.
        self._first = 2 if self.layout.projected and not (plan.traced or baskets.ids.absent) else 1
        self._sparse = not self.layout.projected and is_sparse(baskets)
        self._level: Level | None = None  # the one last descended to, whose bitmaps are the current ones
        self._current: Relation | None = None
        self._numbering: Table | None = None
        left = plan.pairs and plan.pairs.bitmaps.get(plan.words)
        self._is_borrowed = bool(left) and not (self.layout.projected or baskets.ids.absent)
        if left and self._is_borrowed:
            self._items = left
            return
        wanted = runner.table("counting/wanted", itemsets=sets, with_roots=self._first == 1, layout=self.layout)
        if self.layout.projected:
            self._items, self._numbering = projected_bitmaps(runner, baskets, plan, wanted)
        else:
            self._items = vertical_bitmaps(runner, baskets, plan, wanted)

    def count(self, candidates: Level, floor: int = 0) -> Level:
        self._descend(candidates.parents, candidates)
        fit = candidates.rows in _ROWS_FOR_AN_ARRAY and self.layout.words >= USUAL_WORDS
        counted = self.runner.table(
            "counting/count_bits",
            Hints(dense_keys=candidates.rows * fit),
            bitmaps=self._bitmaps(candidates),
            level=candidates,
            layout=self.layout,
            floor=floor,
        )
        return candidates.within(counted)

    def baskets_of(self, sets: Relation, prefixes: Iterable[Level]) -> Step:
        words = []
        for level in prefixes:
            self._descend(level)
            words.append(
                self.runner.table(
                    "counting/set_words", bitmaps=self._current, level=level, sets=sets, layout=self.layout
                )
            )
        return self.runner.step("counting/baskets_of_bits", bits=self.runner.union(words), numbering=self._numbering)

    def close(self) -> None:
        self.runner.drop([self._current, None if self._is_borrowed else self._items])

    def _descend(self, level: Level | None, children: Level | None = None) -> None:
        """Keep the bitmaps of a level, or only of those of its itemsets that have `children`."""
        if level is None or level.length < self._first or level is self._level:
            return
        self._descend(level.parents, level)
        before, self._current, self._level = self._current, self._bitmaps(level), level
        if level.length > self._first:
            self._current = self.runner.table(
                "counting/parents", bitmaps=self._current, children=children, layout=self.layout, sparse=self._sparse
            )
        self.runner.drop([before])

    def _bitmaps(self, level: Level) -> Step:
        """Of a level just below the one that was last descended to."""
        template = "counting/intersect_or_subtract" if self.layout.ids.absent else "counting/intersect"
        if level.length == self._first:
            template = "counting/first_bitmaps"
        return self.runner.step(template, level=level, prefixes=self._current, items=self._items, layout=self.layout)
