"""Closed and maximal itemsets from the generators, without listing every frequent itemset."""

from sqlmine.mining.counting import make_counter
from sqlmine.mining.lattice import Lattice
from sqlmine.mining.pairs import Pairs
from sqlmine.mining.plans import choose_plan
from sqlmine.mining.search import Search
from sqlmine.runner import Relation, Table


def generators_only(level: Table, length: int, lattice: Lattice) -> Table:
    """Generators are downward closed, so the level loop can keep to them."""
    return lattice.runner.table("levels/generators", itemsets=level, subsets=lattice.level(length - 1))


def closures(search: Search, pairs: Pairs, only: str) -> Table:
    """A closed set is a generator plus the items that keep its count; it is maximal if no other item fits."""
    runner, baskets, lattice = search.runner, search.baskets, search.lattice
    runner.progress(f"Closing {lattice.rows:,} generators")
    partners = runner.table("levels/partners", pairs=pairs.counts, items=baskets.items)
    plan = choose_plan(runner, baskets, runner.union(lattice.tables()), search.options.counting, pairs)
    counter = make_counter(runner, baskets, plan, partners)
    top: list[Relation] = [lattice.level(1), lattice.level(2)]
    parts = []
    for batch, chain in enumerate(search.chains or [[]]):
        for length, level in enumerate(top + chain, 1):
            counter.descend(level, length)
            if batch == 0 or length > len(top):
                extensions = runner.table("levels/extensions", level=level, partners=partners, only=only)
                counted = counter.count(extensions, length + 1)
                parts.append(runner.table("levels/closures", level=level, extensions=counted, only=only))
                runner.drop([extensions, counted])
    counter.close()
    return runner.table("levels/closed", closures=runner.union(parts))
