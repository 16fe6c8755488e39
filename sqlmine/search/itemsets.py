"""Finds the itemsets that a run asks for, by the kind of search that it needs."""

from dataclasses import dataclass, replace

from sqlmine.counting import Counter, listed
from sqlmine.db.steps import Relation, Table
from sqlmine.search.apriori import Apriori
from sqlmine.search.coder import Coder
from sqlmine.search.condensed import closures, generators_only
from sqlmine.search.lattice import Lattice
from sqlmine.search.sampling import mine_sample
from sqlmine.search.strength import strength_conditions
from sqlmine.search.threshold import Threshold


class KeyCollision(Exception):
    """Two itemsets drew the same key, so the run must draw again."""


@dataclass(frozen=True)
class Found:
    """Both relations have key, grp, items, length and count. `known` adds the subsets that rules and measures need."""

    counter: Counter
    lattice: Lattice
    itemsets: Relation
    known: Table


def find_itemsets(coder: Coder, min_count: int | None, needs_subsets: bool) -> Found:
    """At a minimum count, or with None at the user's threshold."""
    spec, counter = coder.spec, coder.at(min_count)
    baskets = counter.baskets
    conditions = strength_conditions(baskets, spec.strength)
    plain = not (baskets.restricted or coder.coding.flags or spec.bounds.longest or spec.sampling.sample or conditions)
    by_generators = bool(spec.only) and plain and not (needs_subsets or spec.keep_steps)
    if spec.sampling.sample:
        lattice = mine_sample(counter, spec, conditions)
    else:
        lattice = Apriori(counter, spec, [generators_only(baskets.ids)] if by_generators else conditions).run()
    found = _found(coder, counter, lattice, needs_subsets, None if by_generators else spec.only)
    if by_generators and spec.only in ("closed", "maximal"):
        return replace(found, itemsets=closures(counter, lattice, spec.only))
    return found


def found_on_the_way(coder: Coder, threshold: Threshold, needs_subsets: bool) -> Found | None:
    """The itemsets above the count that a search for a threshold reached, if they can serve as the result."""
    spec, above = coder.spec, threshold.reached + 1
    if not threshold.reached or spec.question.max_absent or spec.sampling.sample or spec.keep_steps:
        return None
    return _found(coder, threshold.counter.at_count(above), threshold.lattice.at_count(above), needs_subsets, spec.only)


def _found(coder: Coder, counter: Counter, lattice: Lattice, needs_subsets: bool, only: str | None) -> Found:
    runner, ids, levels = coder.runner, counter.baskets.ids, lattice.parts
    if needs_subsets and ids.anchor_limit and lattice.longest > 2:
        sets = runner.table("search/without_anchor", itemsets=lattice.itemsets(3), ids=ids)
        levels = levels + counter.count_sets(sets)[1:]
    known = runner.keep(listed(runner, levels))
    if runner.aggregate(known, "count(distinct key)")[0] < known.rows:
        raise KeyCollision
    return Found(counter, lattice, _reported(coder, counter, known, only), known)


def _reported(coder: Coder, counter: Counter, itemsets: Relation, only: str | None) -> Relation:
    runner, baskets = coder.runner, counter.baskets
    if coder.spec.strength:
        itemsets = runner.filter(itemsets, "length > 1")
    if flags := list(coder.coding.flags):
        itemsets = runner.table("search/holding", itemsets=itemsets, items=baskets.items, flags=flags)
    if only == "generators":
        return runner.table("search/generators", itemsets=itemsets, subsets=itemsets, ids=baskets.ids)
    return runner.table("search/unextended", itemsets=itemsets, only=only, ids=baskets.ids) if only else itemsets
