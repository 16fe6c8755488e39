"""Finds the itemsets that a run asks for: picks the threshold and the kind of search."""

from dataclasses import dataclass, replace
from functools import cache

from sqlmine.input.catalog import Catalog
from sqlmine.mining.baskets import Baskets, Coding, at_count, code_baskets
from sqlmine.mining.condensed import closures, generators_only
from sqlmine.mining.given import count_given
from sqlmine.mining.lattice import Lattice
from sqlmine.mining.pairs import Pairs, count_pairs
from sqlmine.mining.sampling import mine_sample
from sqlmine.mining.search import Goal, Search
from sqlmine.mining.subsets import measure_conditions
from sqlmine.options import Options
from sqlmine.runner import Relation, Runner, Table

DEFAULT_RANK = 1000
DEFAULT_LOWEST_COUNT = 2
GROUP_COUNT = 10
_FIRST_ITEMS, _FIRST_ITEMS_WITH_ABSENT = 1000, 64
_QUESTIONS = ("containing", "consequent", "antecedent")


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


class Miner:
    """Holds the coded baskets and their pairs, which every search of one run shares."""

    def __init__(self, runner: Runner, catalog: Catalog, options: Options) -> None:
        self.runner, self.catalog, self.options = runner, catalog, options
        self.prunes = options.min_jaccard is not None or options.min_collective_strength is not None
        self.coding = self._coding()
        if self.coding.anchor and not options.max_absent:
            self.catalog = catalog.around(self.coding.anchor)
        self._baskets: Baskets | None = None
        self._complete_from = 0  # the count from which the coded baskets hold every frequent item
        self._risen: Search | None = None
        self._pairs = cache(self._count_pairs)

    def _coding(self) -> Coding:
        options = self.options
        flags = {
            name: self.catalog.condition(options.given[name], name) for name in _QUESTIONS if name in options.given
        }
        allowed = [f"not {self.catalog.condition(options.exclude, 'exclude')}"] if options.exclude else []
        if options.antecedent and options.consequent:
            allowed.append(f"({flags['antecedent']} or {flags['consequent']})")
        return Coding(
            min_count=options.min_count or (GROUP_COUNT if options.by else 1),
            min_support=options.min_support,
            allowed=" and ".join(allowed) or None,
            anchor=None if self.prunes else next(iter(flags.values()), None),  # those conditions need every subset
            flags=flags,
            keep_keys=bool(options.value),
            sample_seed=options.seed if options.sample else None,
        )

    def _code(self, coding: Coding) -> Baskets:
        if self._baskets:
            self.runner.drop([self._baskets.table])
        self._pairs.cache_clear()
        self._baskets = code_baskets(self.runner, self.catalog, coding)
        self._complete_from = max(coding.min_count, coding.min_lines)
        return self._baskets

    def _count_pairs(self) -> Pairs:
        assert self._baskets
        return count_pairs(self.runner, self._baskets, self.options.counting)

    def threshold(self, rank: int, lowest: int, rules: int = 0) -> int:
        """The count of the rank-th commonest pattern of two or more items, and at least `lowest`.

        The commonest items give a lower bound, and only items that reach it can raise it. For `rules`, see Goal.
        """
        items = _FIRST_ITEMS_WITH_ABSENT if self.options.max_absent else _FIRST_ITEMS
        floor = lowest
        min_lines = self._lines_at(items) if self._lines_at(3 * items) else lowest
        while True:
            if not self._baskets or min_lines < self._complete_from:
                self._code(replace(self.coding, min_count=floor, min_support=None, min_lines=min_lines))
            reached = self._rise(Goal(rank, list(self.coding.flags), rules))
            if max(reached, lowest) >= self._complete_from:
                return max(reached, lowest)
            if reached and not self.options.max_absent:
                floor = min_lines = max(reached, lowest)
            else:
                items *= 4
                min_lines = max(min(self._lines_at(items), self._complete_from - 1), reached, lowest)

    def _lines_at(self, rank: int) -> int:
        nodes, allowed = self.catalog.nodes, self.coding.allowed
        found = self.runner.fetch("items/ranked_lines", nodes=nodes, rank=rank, allowed=allowed)
        return int(found[0][0]) if found else 0

    def _rise(self, goal: Goal) -> int:
        """Search with a threshold that rises towards the goal; 0 if there are too few itemsets."""
        baskets, options = self._baskets, self.options
        assert baskets
        conditions = measure_conditions(baskets, options)
        if not (baskets.restricted or self.coding.flags or conditions or options.longest == 1):  # every pair counts
            for (count,) in self.runner.fetch("pairs/ranked_count", pairs=self._pairs().counts, rank=goal.rank):
                baskets = at_count(self.runner, baskets, max(count, baskets.lowest_count))
        self._risen = Search(self.runner, baskets, options, conditions, goal)
        self._risen.run(self._pairs)
        return self._risen.reached

    def found_above_threshold(self, needs_subsets: bool) -> Found | None:
        """The itemsets commoner than what `threshold` last gave, which it has found already; if that is so."""
        search, options = self._risen, self.options
        if not search or not search.reached or options.max_absent or options.sample or options.keep_steps:
            return None
        baskets = at_count(self.runner, search.baskets, search.reached + 1)
        lattice = search.lattice.at_count(search.reached + 1)
        return self._found(baskets, lattice, needs_subsets, options.only, search.cut_short)

    def mine(self, min_count: int | None, needs_subsets: bool) -> Found:
        """At the count that `threshold` gave, or with None at the user's."""
        if min_count and self._baskets and min_count >= self._complete_from:
            baskets = at_count(self.runner, self._baskets, min_count)
        else:
            baskets = self._code(replace(self.coding, min_count=min_count or self.coding.min_count))
        options, runner = self.options, self.runner
        conditions = measure_conditions(baskets, options)
        plain = not (baskets.restricted or self.coding.flags or options.longest or options.sample or conditions)
        by_generators = bool(options.only) and plain and not (needs_subsets or options.keep_steps)
        if options.sample:
            lattice, cut_short = mine_sample(runner, baskets, options, conditions)
        else:
            search = Search(runner, baskets, options, [generators_only] if by_generators else conditions)
            lattice, cut_short = search.run(self._pairs), search.cut_short
        found = self._found(baskets, lattice, needs_subsets, None if by_generators else options.only, cut_short)
        if by_generators and options.only in ("closed", "maximal"):
            return replace(found, itemsets=closures(search, self._pairs(), options.only))
        return found

    def _found(
        self, baskets: Baskets, lattice: Lattice, needs_subsets: bool, only: str | None, cut_short: bool
    ) -> Found:
        runner, options = self.runner, self.options
        levels = lattice.tables()
        if needs_subsets and baskets.anchor_limit and lattice.longest > 2:
            sets = runner.table(
                "levels/without_anchor", itemsets=runner.union(lattice.tables(3)), anchor_limit=baskets.anchor_limit
            )
            levels += count_given(runner, baskets, sets, options.counting)[1:]
        known = runner.table("levels/itemsets", levels=levels)
        if runner.aggregate(known, "count(distinct key)")[0] < known.rows:
            raise KeyCollision
        return Found(baskets, lattice, self._reported(baskets, known, only), known, cut_short)

    def _reported(self, baskets: Baskets, itemsets: Relation, only: str | None) -> Relation:
        if self.prunes:
            itemsets = self.runner.filter(itemsets, "length > 1")
        if self.coding.flags:
            itemsets = self.runner.table(
                "levels/holding", itemsets=itemsets, items=baskets.items, flags=list(self.coding.flags)
            )
        if only == "generators":
            return self.runner.table("levels/generators", itemsets=itemsets, subsets=itemsets)
        return self.runner.table("levels/unextended", itemsets=itemsets, only=only) if only else itemsets
