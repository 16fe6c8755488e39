"""Finds the itemsets that a run asks for, by the kind of search that its options need."""

from dataclasses import dataclass, replace

from sqlmine.mining.baskets import Baskets, at_count
from sqlmine.mining.coder import Coder
from sqlmine.mining.condensed import closures, generators_only
from sqlmine.mining.given import count_given
from sqlmine.mining.lattice import Lattice
from sqlmine.mining.sampling import mine_sample
from sqlmine.mining.search import Search
from sqlmine.mining.subsets import measure_conditions
from sqlmine.runner import Relation, Table


class KeyCollision(Exception):
    """Two itemsets drew the same key, so the run must draw again."""


@dataclass(frozen=True)
class Found:
    """Both tables have key, grp, items, length and count. `known` adds the subsets that rules and measures need."""

    baskets: Baskets
    lattice: Lattice
    itemsets: Relation
    known: Table
    cut_short: bool


def find_itemsets(coder: Coder, min_count: int | None, needs_subsets: bool) -> Found:
    """At a minimum count, or with None at the user's threshold."""
    runner, options, baskets = coder.runner, coder.options, coder.at(min_count)
    conditions = measure_conditions(baskets, options)
    plain = not (baskets.restricted or coder.coding.flags or options.longest or options.sample or conditions)
    by_generators = bool(options.only) and plain and not (needs_subsets or options.keep_steps)
    if options.sample:
        lattice, cut_short = mine_sample(runner, baskets, options, conditions)
    else:
        search = Search(runner, baskets, options, [generators_only] if by_generators else conditions)
        lattice, cut_short = search.run(coder.pairs), search.cut_short
    found = _found(coder, baskets, lattice, needs_subsets, None if by_generators else options.only, cut_short)
    if by_generators and options.only in ("closed", "maximal"):
        return replace(found, itemsets=closures(search, coder.pairs(), options.only))
    return found


def found_on_the_way(coder: Coder, search: Search, needs_subsets: bool) -> Found | None:
    """The itemsets above the count that a search for a threshold reached, if they can serve as the result."""
    options = coder.options
    if not search.reached or options.max_absent or options.sample or options.keep_steps:
        return None
    baskets = at_count(coder.runner, search.baskets, search.reached + 1)
    lattice = search.lattice.at_count(search.reached + 1)
    return _found(coder, baskets, lattice, needs_subsets, options.only, search.cut_short)


def _found(
    coder: Coder, baskets: Baskets, lattice: Lattice, needs_subsets: bool, only: str | None, cut_short: bool
) -> Found:
    runner, levels = coder.runner, lattice.tables()
    if needs_subsets and baskets.anchor_limit and lattice.longest > 2:
        sets = runner.table(
            "levels/without_anchor", itemsets=runner.union(lattice.tables(3)), anchor_limit=baskets.anchor_limit
        )
        levels += count_given(runner, baskets, sets, coder.options.counting)[1:]
    known = runner.table("levels/itemsets", levels=levels)
    if runner.aggregate(known, "count(distinct key)")[0] < known.rows:
        raise KeyCollision
    return Found(baskets, lattice, _reported(coder, baskets, known, only), known, cut_short)


def _reported(coder: Coder, baskets: Baskets, itemsets: Relation, only: str | None) -> Relation:
    runner = coder.runner
    if coder.options.prunes_by_measure:
        itemsets = runner.filter(itemsets, "length > 1")
    if flags := list(coder.coding.flags):
        itemsets = runner.table("levels/holding", itemsets=itemsets, items=baskets.items, flags=flags)
    if only == "generators":
        return runner.table("levels/generators", itemsets=itemsets, subsets=itemsets)
    return runner.table("levels/unextended", itemsets=itemsets, only=only) if only else itemsets
