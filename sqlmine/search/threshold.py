"""Finds the minimum count that keeps a given number of patterns, by a search whose threshold rises."""

from dataclasses import dataclass

from sqlmine.counting import Counter
from sqlmine.search.apriori import Apriori
from sqlmine.search.coder import Coder
from sqlmine.search.goal import Goal
from sqlmine.search.lattice import Lattice
from sqlmine.search.strength import strength_conditions

DEFAULT_RANK = 1000
DEFAULT_LOWEST_COUNT = 2
_FIRST_ITEMS, _FIRST_ITEMS_WITH_ABSENT = 1000, 64


@dataclass(frozen=True)
class Threshold:
    """On its way, the search found every itemset above the count that it `reached`."""

    count: int
    reached: int
    counter: Counter
    lattice: Lattice


def find_threshold(
    coder: Coder, rank: int = DEFAULT_RANK, lowest: int = DEFAULT_LOWEST_COUNT, rules: int = 0
) -> Threshold:
    """The count of the rank-th commonest pattern of two or more items, and at least `lowest`.

    The commonest items give a lower bound, and only items that reach it can raise it. For `rules`, see Goal.
    """
    absent, floor = coder.coding.absent, lowest
    items = _FIRST_ITEMS_WITH_ABSENT if absent else _FIRST_ITEMS
    min_lines = _lines_at(coder, items) if _lines_at(coder, 3 * items) else lowest
    while True:
        goal = Goal(rank, list(coder.coding.flags), rules, coder.spec.rule_filter)
        counter, lattice = _rise(coder, coder.with_items_from(min_lines, floor), goal)
        count = max(goal.reached, lowest)
        if count >= coder.complete_from:
            return Threshold(count, goal.reached, counter, lattice)
        if goal.reached and not absent:
            floor = min_lines = count
        else:
            items *= 4
            min_lines = max(min(_lines_at(coder, items), coder.complete_from - 1), count)


def _lines_at(coder: Coder, rank: int) -> int:
    nodes = coder.dictionary.nodes
    found = coder.runner.fetch("search/ranked_lines", nodes=nodes, rank=rank, allowed=coder.coding.allowed)
    return int(found[0][0]) if found else 0


def _rise(coder: Coder, counter: Counter, goal: Goal) -> tuple[Counter, Lattice]:
    spec, baskets = coder.spec, counter.baskets
    if not (baskets.restricted or goal.flags or spec.strength or spec.bounds.longest == 1):  # every pair counts
        for (count,) in coder.runner.fetch("search/ranked_pair", pairs=counter.pairs(), rank=goal.rank):
            counter = counter.at_count(max(count, baskets.lowest_count))
    return counter, Apriori(counter, spec, strength_conditions(baskets, spec.strength), goal).run()
