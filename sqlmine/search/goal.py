"""What a search for a threshold aims at, and how far it has come."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.items.baskets import Baskets
from sqlmine.model.specs import RuleFilter
from sqlmine.search.core import stands_for
from sqlmine.search.lattice import Lattice


@dataclass
class Goal:
    """In each group, the count of the `rank`-th commonest pattern that holds an item with each of the flags.

    With `rules`, it may settle for a higher count, above which that many rules reach the `filter`'s confidence.
    """

    rank: int
    flags: Sequence[str]
    reached: dict[int, int]  # each group's count so far; only commoner itemsets can change it
    rules: int = 0
    filter: RuleFilter | None = None

    def rise(self, lattice: Lattice, baskets: Baskets) -> None:
        runner, seen = lattice.runner, Counter[int]()
        if lattice.itemset_count >= self.rank:
            ranked = runner.fetch("search/ranked_rows", core=lattice.core_rows(2), goal=self, baskets=baskets)
            for group, count, length, optional, rows in ranked:
                seen[group] += rows * stands_for(length, optional, lattice.max_len)
                if seen[group] >= self.rank:
                    self.reach(group, count)
        if self.rules and self.filter:  # the rules that are not among these can only raise the count
            confidence = self.filter.min_confidence
            rules = runner.step(
                "search/simple_rules", itemsets=lattice.counted(), confidence=confidence, ids=baskets.ids
            )
            for group, count in runner.fetch(
                "search/ranked", rows=rules, rank=self.rules, by_group=len(self.reached) > 1
            ):
                self.reach(group, count - 1)

    def reach(self, group: int, count: int) -> None:
        self.reached[group] = max(self.reached[group], count)
