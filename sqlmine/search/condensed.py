"""Closed and maximal itemsets from the generators, without listing every frequent itemset."""

from contextlib import closing

from sqlmine.counting import Counter, Level, listed
from sqlmine.db.steps import Table
from sqlmine.items.baskets import Ids
from sqlmine.search.apriori import Condition
from sqlmine.search.lattice import Lattice


def generators_only(ids: Ids) -> Condition:
    """Generators are downward closed, so the level loop can keep to them."""

    def condition(level: Level, lattice: Lattice) -> Level:
        runner, shorter = lattice.runner, lattice.level(level.length - 1)
        generators = runner.step("search/generators", itemsets=listed(runner, [level]), subsets=shorter, ids=ids)
        return level.within(runner.keep(level.relation, f"key in (select key from {generators})"))

    return condition


def closures(counter: Counter, lattice: Lattice, only: str) -> Table:
    """A closed set is a generator plus the items that keep its count; it is maximal if no other item fits."""
    runner = counter.runner
    runner.progress(f"Closing {lattice.rows:,} generators")
    partners = runner.table("search/partners", pairs=counter.pairs(), items=counter.baskets.items)
    parts = []
    with closing(counter.walk(lattice.itemsets(), partners)) as walk:
        for level in lattice.parts:
            extensions = Level(runner.table("search/extensions", level=level, partners=partners, only=only), level)
            counted = walk.count(extensions)
            parts.append(runner.table("search/closures", level=level, extensions=counted, only=only))
            runner.drop([extensions.relation, counted.relation])
    return runner.table("search/closed", closures=runner.union(parts))
