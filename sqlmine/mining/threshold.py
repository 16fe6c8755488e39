"""Finds the minimum count that keeps a given number of patterns, by a search whose threshold rises."""

from dataclasses import dataclass

from sqlmine.mining.baskets import Baskets, at_count
from sqlmine.mining.coder import Coder
from sqlmine.mining.search import Goal, Search
from sqlmine.mining.subsets import measure_conditions

DEFAULT_RANK = 1000
DEFAULT_LOWEST_COUNT = 2
_FIRST_ITEMS, _FIRST_ITEMS_WITH_ABSENT = 1000, 64


@dataclass(frozen=True)
class Threshold:
    """On its way, `search` found every itemset above the count that it reached."""

    count: int
    search: Search


def find_threshold(
    coder: Coder, rank: int = DEFAULT_RANK, lowest: int = DEFAULT_LOWEST_COUNT, rules: int = 0
) -> Threshold:
    """The count of the rank-th commonest pattern of two or more items, and at least `lowest`.

    The commonest items give a lower bound, and only items that reach it can raise it. For `rules`, see Goal.
    """
    absent = coder.options.max_absent
    items = _FIRST_ITEMS_WITH_ABSENT if absent else _FIRST_ITEMS
    floor = lowest
    min_lines = _lines_at(coder, items) if _lines_at(coder, 3 * items) else lowest
    while True:
        search = _rise(coder, coder.with_items_from(min_lines, floor), Goal(rank, list(coder.coding.flags), rules))
        count = max(search.reached, lowest)
        if count >= coder.complete_from:
            return Threshold(count, search)
        if search.reached and not absent:
            floor = min_lines = count
        else:
            items *= 4
            min_lines = max(min(_lines_at(coder, items), coder.complete_from - 1), count)


def _lines_at(coder: Coder, rank: int) -> int:
    found = coder.runner.fetch("items/ranked_lines", nodes=coder.catalog.nodes, rank=rank, allowed=coder.coding.allowed)
    return int(found[0][0]) if found else 0


def _rise(coder: Coder, baskets: Baskets, goal: Goal) -> Search:
    runner, options = coder.runner, coder.options
    conditions = measure_conditions(baskets, options)
    if not (baskets.restricted or goal.flags or conditions or options.longest == 1):  # every pair counts
        for (count,) in runner.fetch("pairs/ranked_count", pairs=coder.pairs().counts, rank=goal.rank):
            baskets = at_count(runner, baskets, max(count, baskets.lowest_count))
    search = Search(runner, baskets, options, conditions, goal)
    search.run(coder.pairs)
    return search
