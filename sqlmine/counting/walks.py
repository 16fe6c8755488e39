"""The ways to count. Each walks down the enumeration tree, a level at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from sqlmine.counting.bitmaps import ItemBitmaps
from sqlmine.counting.levels import Level
from sqlmine.counting.plans import Plan
from sqlmine.db.engine import Hints
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Step
from sqlmine.items.baskets import Baskets


class Walk(ABC):
    @abstractmethod
    def count(self, candidates: Level, floor: int = 0) -> Level:
        """The candidates that reach their own threshold and `floor`, with their counts. This is not yet computed."""

    def close(self) -> None:
        """Free what was kept."""
        return


@dataclass
class Scan(Walk):
    """Tests each basket against the candidates that start with one of its items."""

    runner: Runner
    baskets: Baskets

    def count(self, candidates: Level, floor: int = 0) -> Level:
        return candidates.within(self.runner.step("counting/scan", baskets=self.baskets, level=candidates, floor=floor))


class Bitmaps(Walk):
    """An itemset's bitmap is its prefix's, ANDed with its last item's."""

    def __init__(self, runner: Runner, items: ItemBitmaps, plan: Plan, *, owns_items: bool = True) -> None:
        self.runner, self.layout, self._plan = runner, items.layout, plan
        self._items, self._owns_items = items, owns_items
        # The level whose bitmaps are the items' own. A root's own is needed only to be complemented or traced.
        self._first = 2 if self.layout.projected and not (plan.traced or self.layout.ids.absent) else 1
        self._level: Level | None = None  # the one last descended to, whose bitmaps are the current ones
        self._current: Relation | None = None

    def count(self, candidates: Level, floor: int = 0) -> Level:
        self._descend(candidates.parents, candidates)
        bitmaps = self._bitmaps(candidates)
        return candidates.within(
            self.runner.step("counting/count_bits", bitmaps=bitmaps, level=candidates, layout=self.layout, floor=floor)
        )

    def bitmaps_of(self, sets: Relation, prefixes: Iterable[Level]) -> Relation:
        """The columns set_id, space, chunk and bits."""
        runner, found = self.runner, []
        for level in prefixes:
            self._descend(level)
            found.append(
                runner.table("counting/set_bitmaps", bitmaps=self._current, level=level, sets=sets, layout=self.layout)
            )
        return runner.union(found)

    def baskets_of(self, sets: Relation, prefixes: Iterable[Level]) -> Step:
        bitmaps, numbering = self.bitmaps_of(sets, prefixes), self._items.numbering
        return self.runner.step("counting/baskets_of_bits", bitmaps=bitmaps, numbering=numbering, layout=self.layout)

    def close(self) -> None:
        self.runner.drop([self._current, self._items.table if self._owns_items else None])

    def _descend(self, level: Level | None, children: Level | None = None) -> None:
        """Keep the bitmaps of a level, or only of those of its itemsets that have `children`."""
        if level is None or level.length < self._first or level is self._level:
            return
        self._descend(level.parents, level)
        before, self._current, self._level = self._current, self._bitmaps(level), level
        if level.length > self._first:
            self._current = self.runner.table(
                "counting/parents",
                Hints(any_order=True),
                bitmaps=self._current,
                children=children,
                sparse=self._plan.sparse,
            )
        self.runner.drop([before])

    def _bitmaps(self, level: Level) -> Step:
        """Of a level just below the one that was last descended to."""
        template = "counting/intersect_or_subtract" if self.layout.ids.absent else "counting/intersect"
        if level.length == self._first:
            template = "counting/first_bitmaps"
        if level.length > self._first:
            level = level.within(self.runner.spread(level.relation, "id", level.rows, to_join=True))
        return self.runner.step(
            template, level=level, prefixes=self._current, items=self._items.table, layout=self.layout
        )
