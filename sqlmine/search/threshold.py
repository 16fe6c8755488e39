"""Finds the minimum count that keeps a given number of patterns, by a search whose threshold rises."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlmine.counting import Counter
from sqlmine.model.specs import GROUP_COUNT
from sqlmine.search.apriori import Apriori
from sqlmine.search.coder import Coder
from sqlmine.search.goal import Goal
from sqlmine.search.lattice import Lattice
from sqlmine.search.strength import strength_conditions

DEFAULT_RANK = 1000
DEFAULT_LOWEST_COUNT = 2
TIES = "Too many patterns tie at the count that was found"
_FIRST_ITEMS, _FIRST_ITEMS_WITH_ABSENT = 1000, 64


@dataclass(frozen=True)
class Threshold:
    """On its way, the search found every itemset of each group that reaches the count that is `complete` for it."""

    counts: Mapping[int, int]
    complete: Mapping[int, int]
    counter: Counter
    lattice: Lattice

    @property
    def count(self) -> int:
        return min(self.counts.values())


def capped_lengths(longest: int | None) -> list[int]:
    """If a threshold that was found keeps too many patterns, each of these lengths is tried."""
    return [length for length in (4, 3, 2) if not longest or length < longest]


def lowest_to_find(coder: Coder) -> int:
    return GROUP_COUNT if coder.dictionary.lines.by else DEFAULT_LOWEST_COUNT


def find_threshold(coder: Coder, rank: int = DEFAULT_RANK, lowest: int | None = None, rules: int = 0) -> Threshold:
    """In each group, the count of the rank-th commonest pattern of two or more items, and at least `lowest`.

    The commonest items give a lower bound, and only items that reach it can raise it. For `rules`, see Goal.
    """
    absent, grouped = coder.coding.absent, bool(coder.dictionary.lines.by)
    floor = lowest = lowest or lowest_to_find(coder)
    items = _FIRST_ITEMS_WITH_ABSENT if absent else _FIRST_ITEMS
    min_lines = _lines_at(coder, items) if not grouped and _lines_at(coder, 3 * items) else lowest
    while True:
        counter = coder.with_items_from(min_lines, floor)
        groups = [group for (group,) in coder.runner.fetch("search/groups", groups=counter.baskets.groups)] or [0]
        goal = Goal(rank, list(coder.coding.flags), dict.fromkeys(groups, 0), rules, coder.spec.rule_filter)
        counter, lattice = _rise(coder, counter, goal)
        counts = {group: max(count, lowest) for group, count in goal.reached.items()}
        count = min(counts.values())
        if count >= coder.complete_from:
            return Threshold(
                counts, {group: max(each + 1, lowest) for group, each in goal.reached.items()}, counter, lattice
            )
        if any(goal.reached.values()) and not absent:
            floor = min_lines = count
        else:
            items *= 4
            min_lines = max(min(_lines_at(coder, items), coder.complete_from - 1), count)


def _lines_at(coder: Coder, rank: int) -> int:
    nodes = coder.dictionary.nodes
    found = coder.runner.fetch("search/ranked_lines", nodes=nodes, rank=rank, allowed=coder.coding.allowed)
    return int(found[0][0]) if found else 0


def _rise(coder: Coder, counter: Counter, goal: Goal) -> tuple[Counter, Lattice]:
    runner, spec, baskets = coder.runner, coder.spec, counter.baskets
    if not (baskets.restricted or goal.flags or spec.strength or spec.bounds.longest == 1):  # every pair counts
        pairs = runner.step("search/pair_groups", pairs=counter.pairs(), items=baskets.items)
        if ranked := dict(runner.fetch("search/ranked", rows=pairs, rank=goal.rank, by_group=len(goal.reached) > 1)):
            counter = counter.at_count(
                {group: max(ranked.get(group, 0), baskets.lowest_count) for group in goal.reached}
            )
    return counter, Apriori(counter, spec, strength_conditions(baskets, spec.strength), goal).run()
