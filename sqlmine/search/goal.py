"""What a search for a threshold aims at, and how far it has come."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.items.baskets import Baskets
from sqlmine.model.specs import RuleFilter
from sqlmine.search.lattice import Lattice


@dataclass
class Goal:
    """The count of the `rank`-th commonest pattern that holds an item with each of the flags.

    With `rules`, it may settle for a higher count, above which that many rules reach the `filter`'s confidence.
    """

    rank: int
    flags: Sequence[str]
    rules: int = 0
    filter: RuleFilter | None = None
    reached: int = 0  # the count so far; only commoner itemsets can change it

    def rise(self, lattice: Lattice, baskets: Baskets) -> None:
        runner, counts = lattice.runner, [self.reached]
        if lattice.rows >= self.rank:
            found = runner.fetch("search/ranked_count", itemsets=lattice.itemsets(2), goal=self, baskets=baskets)
            counts += [count for (count,) in found]
        if self.rules:
            found = runner.fetch("search/ranked_rule_count", itemsets=lattice.itemsets(), goal=self, ids=baskets.ids)
            counts += [count - 1 for (count,) in found]
        self.reached = max(counts)
