"""The frequent itemsets in short form, and the ways to list them.

An item is *implied* by an itemset if every basket with the itemset has the item too. Adding it changes no count, there
or in any superset, so the search does not grow it. It becomes an *optional* item of the rows that the search does find.
"""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.items.baskets import Baskets

#: How many rows have each length and number of optional items.
Sizes = Mapping[tuple[int, int], int]

_PAST_ANY_LIMIT = 2**64


def stands_for(length: int, optional: int, longest: int | None) -> int:
    """The number of itemsets, of at most `longest` items, behind one row."""
    if longest is None or length + optional <= longest:
        return 1 << min(optional, 64)
    return sum(math.comb(optional, added) for added in range(min(longest - length, 64) + 1))


def itemset_count(sizes: Sizes, longest: int | None) -> int:
    return sum(rows * stands_for(*size, longest) for size, rows in sizes.items())


def is_overlong(sizes: Sizes, longest: int | None) -> bool:
    """Whether some row stands for an itemset of more than `longest` items."""
    return longest is not None and any(sum(size) > longest for size in sizes)


def by_length(sizes: Sizes, longest: int | None) -> Counter[int]:
    """The number of itemsets of each length that some rows stand for."""
    found = Counter[int]()
    for (length, optional), rows in sizes.items():
        for added in range(min(optional, (longest or length + optional) - length, 64) + 1):
            found[length + added] += min(rows * math.comb(optional, added), _PAST_ANY_LIMIT)
    return found


@dataclass(frozen=True)
class Core:
    """`rows` has key, grp, items, length, count and optional_items. The methods give all but the last of those."""

    runner: Runner
    baskets: Baskets
    rows: Relation
    sizes: Sizes
    longest: int | None  # of the itemsets to list

    @property
    def itemset_count(self) -> int:
        return itemset_count(self.sizes, self.longest)

    @property
    def is_overlong(self) -> bool:
        return is_overlong(self.sizes, self.longest)

    @property
    def most_optional(self) -> int:
        return max((optional for _, optional in self.sizes), default=0)

    def itemsets(self) -> Relation:
        core = self.shortened()
        if not core.most_optional:
            return core.barest()
        return self.runner.step("search/expanded", core=core.rows, most=core.most_optional, ids=self.baskets.ids)

    def barest(self) -> Relation:
        """Each row with none of its optional items. Every generator is among these."""
        return self.runner.select(self.rows, {name: name for name in ("key", "grp", "items", "length", "count")})

    def fullest(self) -> Relation:
        """Each row with all its optional items. Every closed itemset is among these, and so is a superset of each
        other one that proves it not closed, or not maximal."""
        return self.runner.step("search/fullest", core=self.rows, ids=self.baskets.ids)

    def first_of_ties(self, top: int) -> "Core":
        """Without the itemsets that `top` others of the same count come before."""
        free = max(top - 1, 1).bit_length()
        if self.most_optional <= free:
            return self
        rows, items = self.runner.keep(self.rows), self.baskets.items
        return self._after("search/first_of_ties", core=rows, free=free, longest=self.longest, items=items)

    def shortened(self) -> "Core":
        core = self
        while core.is_overlong:
            core = core._after("search/shortened", core=core.rows, longest=self.longest)
        return core

    def _after(self, template: str, **parameters: object) -> "Core":
        rows = self.runner.table(template, ids=self.baskets.ids, **parameters)
        sizes = {
            (length, optional): number for length, optional, number in self.runner.fetch("search/core_sizes", core=rows)
        }
        return replace(self, rows=rows, sizes=sizes)
