"""Finds the itemsets that a run asks for, by the kind of search that it needs."""

import math
from dataclasses import dataclass
from functools import cached_property

from sqlmine.counting import Counter, by_key, listed
from sqlmine.db.steps import Relation, Table
from sqlmine.items.baskets import Counts
from sqlmine.search.apriori import Apriori
from sqlmine.search.coder import Coder
from sqlmine.search.core import Core
from sqlmine.search.lattice import Lattice
from sqlmine.search.limits import Limits
from sqlmine.search.sampling import mine_sample
from sqlmine.search.strength import strength_conditions
from sqlmine.search.threshold import Threshold

_CELLS_TO_SORT = 32  # the memory that sorting one item takes, in items
_LONG_RUN = 32  # of optional items; shorter ones cost about as much as the rows that hold them


class KeyCollision(Exception):
    """Two itemsets drew the same key, so the run must draw again."""


@dataclass(frozen=True)
class Found:
    """Its relations have key, grp, items, length and count. Each is computed when it is first asked for."""

    coder: Coder
    counter: Counter
    lattice: Lattice
    counts: Counts | None  # the threshold, unless it is the user's

    @cached_property
    def itemsets(self) -> Table:
        """Those that the run asks for, with distinct keys."""
        spec = self.coder.spec
        if spec.only:
            itemsets = self._condensed(spec.only)
            self._limits.check_itemsets(itemsets.rows)
            return itemsets
        return self.coder.runner.keep(self._asked(self._frequent))

    @cached_property
    def known(self) -> Table:
        """All frequent itemsets, with the subsets that a search from anchors did not meet."""
        runner, ids = self.coder.runner, self.counter.baskets.ids
        if not ids.anchor_limit or self.lattice.longest < 3:
            return self._frequent
        sets = runner.table("search/without_anchor", itemsets=self._frequent, ids=ids)
        further = self.counter.count_sets(sets)[1:]
        return (
            self._with_distinct_keys(runner.union([self._frequent, listed(runner, further)]))
            if further
            else self._frequent
        )

    def to_list(self) -> Relation:
        """The same as `itemsets`, for a reader that reads them once and needs no keys."""
        spec = self.coder.spec
        if spec.only or len(self.coder.coding.flags) > 1 or spec.strength:
            return self.itemsets
        core = self._core
        if spec.first_of_ties:
            self._limits.check_cells(_cells_to_order(core))
            core = core.first_of_ties(spec.first_of_ties)
        self._limits.check_itemsets(core.itemset_count)
        return self._asked(core.itemsets())

    @property
    def _limits(self) -> Limits:
        return Limits(self.coder.runner, self.counter.baskets, self.coder.spec)

    @cached_property
    def _core(self) -> Core:
        return self.lattice.core(self.counter.baskets)

    @cached_property
    def _frequent(self) -> Table:
        self._limits.check_itemsets(self._core.itemset_count)
        return self._with_distinct_keys(self._core.itemsets())

    def _with_distinct_keys(self, itemsets: Relation) -> Table:
        table = self.coder.runner.keep(itemsets)
        if self.coder.runner.aggregate(table, "count(distinct key)")[0] < table.rows:
            raise KeyCollision
        return table

    def _asked(self, itemsets: Relation) -> Relation:
        runner, baskets, flags = self.coder.runner, self.counter.baskets, list(self.coder.coding.flags)
        if self.coder.spec.strength:
            itemsets = runner.filter(itemsets, "length > 1")
        if len(flags) == 1 and self.coder.coding.anchor:  # the anchors have the first ids
            return runner.filter(itemsets, f"items[1] < {baskets.ids.anchor_limit}")
        return (
            runner.table("search/holding", itemsets=itemsets, items=baskets.items, flags=flags) if flags else itemsets
        )

    def _condensed(self, only: str) -> Table:
        runner, ids, core = self.coder.runner, self.counter.baskets.ids, self._core
        if only == "generators":  # with two flags, one may need an implied item to hold both
            among = core.barest() if len(self.coder.coding.flags) < 2 else None
        else:
            self._limits.check_cells(sum(rows * run for (_, run), rows in core.sizes.items() if run > _LONG_RUN))
            among = None if core.is_overlong else core.fullest()
        itemsets = self._asked(self._with_distinct_keys(among) if among else self._frequent)
        subsets = by_key(runner, itemsets, self.lattice.rows if among else core.itemset_count, "count")
        template = "search/generators" if only == "generators" else "search/unextended"
        return runner.table(template, itemsets=itemsets, subsets=subsets, only=only, ids=ids)


def _cells_to_order(core: Core) -> int:
    """What `first_of_ties` would hold: each long list of optional items in order, and then its first runs."""
    longest = core.longest or math.inf
    return sum(
        rows * optional * (_CELLS_TO_SORT + int(min(optional, longest)))
        for (length, optional), rows in core.sizes.items()
        if optional > _LONG_RUN and length < longest
    )


def find_itemsets(coder: Coder, counts: Counts | None) -> Found:
    """At minimum counts, or with None at the user's threshold."""
    spec, counter = coder.spec, coder.at(counts)
    conditions = strength_conditions(counter.baskets, spec.strength)
    lattice = (
        mine_sample(counter, spec, conditions) if spec.sampling.sample else Apriori(counter, spec, conditions).run()
    )
    return Found(coder, counter, lattice, counts)


def found_on_the_way(coder: Coder, threshold: Threshold) -> Found | None:
    """The itemsets that a search for a threshold found in full, if they can serve as the result."""
    spec = coder.spec
    if spec.question.max_absent or spec.sampling.sample or spec.keep_steps:
        return None
    counts = threshold.complete
    return Found(coder, threshold.counter.at_count(counts), threshold.lattice.at_count(counts), counts)
