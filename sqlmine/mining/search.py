"""Apriori's level loop: join, prune, count."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlmine.mining.baskets import Baskets
from sqlmine.mining.bitmaps import Plan
from sqlmine.mining.counting import Counter, make_counter
from sqlmine.mining.lattice import Lattice
from sqlmine.mining.limits import Limits
from sqlmine.mining.pairs import Pairs
from sqlmine.mining.plans import choose_plan
from sqlmine.options import Options
from sqlmine.runner import Relation, Runner, Table

_FEWEST_DEPTH_BATCHES = 4
_JOIN_WORTH_A_BOUND = 100_000

#: A downward-closed condition beyond support: takes a counted level, its length and the levels so far.
Condition = Callable[[Table, int, Lattice], Table]


@dataclass(frozen=True)
class Goal:
    """A search for the count of the `rank`-th commonest pattern that holds an item with each of the flags.

    With `rules`, it may settle for a higher count, above which there are that many rules.
    """

    rank: int
    flags: Sequence[str]
    rules: int = 0


class Search:
    def __init__(
        self,
        runner: Runner,
        baskets: Baskets,
        options: Options,
        conditions: Sequence[Condition] = (),
        goal: Goal | None = None,
    ) -> None:
        self.runner, self.baskets, self.options, self.conditions, self.goal = runner, baskets, options, conditions, goal
        self.limits = Limits(runner, options)
        self.lattice = Lattice(runner, ("Finding the threshold" if goal else "Searching") if options.trace else None)
        self.reached = 0  # with a goal, its count so far; only commoner itemsets can change that
        self.cut_short = False  # whether the length limit ended the search
        self.chains: list[list[Relation]] = []  # each batch's levels from 3 on

    def run(self, count_pairs: Callable[[], Pairs]) -> Lattice:
        singles = self._singles()
        if self.options.longest == 1:
            self.cut_short = singles.rows > 1
            return self.lattice
        if self._explodes_freely:
            self.limits.check_twins(self.baskets)
        with self.lattice.working_on(2):
            joined = self._pair_candidates(singles)
            pairs = count_pairs()
            level = self._settle(self._frequent_pairs(pairs, joined), 2)
        with self.lattice.working_on(3):
            candidates = self._candidates(singles, level, 3)
            if candidates is None:
                return self.lattice
            plan = choose_plan(self.runner, self.baskets, candidates, self.options.counting, pairs, level_3=True)
        for batch in self._batches(candidates, plan):
            with self.lattice.working_on(3):
                counter = make_counter(self.runner, self.baskets, plan, batch)
                counter.descend(singles, 1)
            self._deepen(counter, level, batch)
            counter.close()
        return self.lattice

    @property
    def _explodes_freely(self) -> bool:
        """Whether every frequent itemset will be listed, so that a bound on their number is a proof."""
        return not (self.goal or self.conditions)

    def _singles(self) -> Table:
        with self.lattice.working_on(1) as level:
            level.joined = level.candidates = self.baskets.node_count
            singles = self.runner.table("levels/singles", items=self.baskets.items, given=False)
            self.lattice.add(1, singles)
            return singles

    def _pair_candidates(self, singles: Table) -> int:
        level = self.lattice.levels[2]
        level.joined = level.candidates = self._join_size(singles, 2)
        if self.options.keep_steps or (self.baskets.restricted and self.options.trace):
            joined = self.runner.view(
                "levels/candidates", level=singles, length=2, positions=[], anchor_limit=self.baskets.anchor_limit
            )
            self.lattice.candidates[2] = [allowed := self._allowed(joined, 2)]
            level.candidates = self.runner.count(allowed)
        return level.joined

    def _frequent_pairs(self, pairs: Pairs, joined: int) -> Table:
        template = "levels/pairs_with_absent" if self.options.max_absent else "levels/pairs"
        if self.options.max_absent:
            self.limits.check_join(joined, 2)
        view = self.runner.view(
            template, pairs=pairs.counts, items=self.baskets.items, anchor_limit=self.baskets.anchor_limit
        )
        room = self.limits.max_candidates
        return self.limits.build(
            "common/rows",
            at_most=joined if self.options.max_absent else pairs.counts.rows,
            room=room,
            refusal=self.limits.too_many("itemsets"),
            relation=self._allowed(view, 2),
            where=None,
        )

    def _allowed(self, itemsets: Relation, length: int) -> Relation:
        if not self.baskets.restricted:
            return itemsets
        return self.runner.view(
            "levels/allowed", itemsets=itemsets, length=length, baskets=self.baskets, max_absent=self.options.max_absent
        )

    def _join_size(self, level: Relation, length: int) -> int:
        anchor_limit = self.baskets.anchor_limit if length == 2 else 0
        return int(self.runner.one("levels/join_size", level=level, anchor_limit=anchor_limit)[0] or 0)

    def _candidates(self, parents: Relation, level: Relation, length: int) -> Table | None:
        """Join and prune `level`, whose prefixes are in `parents`."""
        if self.reached:
            level = self.runner.filter(level, f"count > {self.reached}")
        joined = self._join_size(level, length)
        if not joined:
            return None
        known = self.lattice.level(length - 1) if length > 3 and len(self.chains) > 1 else level
        positions = range(2 if self.baskets.anchor_limit else 1, length - 1)  # a subset without the anchor is unknown
        pruned = {
            "level": level,
            "known": known,
            "length": length,
            "positions": positions,
            "anchor_limit": 0,
            "verify": bool(self.conditions),
        }
        if length > (self.options.longest or length):
            view = self._allowed(self.runner.view("levels/candidates", **pruned), length)
            self.cut_short = self.cut_short or joined > _JOIN_WORTH_A_BOUND or self.runner.count(view, up_to=1) > 0
            return None
        if self._explodes_freely and (length == 3 or joined > _JOIN_WORTH_A_BOUND):
            self.limits.check_growth(self.baskets, parents, level, length - 1)
        self.limits.check_join(joined, length)
        room = self.limits.max_candidates
        refusal = self.limits.refusal(f"Level {length} would have more than {room:,} candidates")
        if self.baskets.restricted:
            view = self._allowed(self.runner.view("levels/candidates", **pruned), length)
            candidates = self.limits.build("common/rows", joined, room, refusal, relation=view, where=None)
        else:
            candidates = self.limits.build("levels/candidates", joined, room, refusal, **pruned)
        self.lattice.levels[length].joined += joined
        self.lattice.levels[length].candidates += candidates.rows
        self.lattice.candidates.setdefault(length, []).append(candidates)
        return candidates if candidates.rows else None

    def _batches(self, candidates: Table, plan: Plan) -> list[Relation]:
        """Depth first takes a few roots at a time, last first, so that the subsets a prune needs are known."""
        needed = math.ceil(plan.memory / self.runner.engine.memory)
        wanted = {"auto": needed, "breadth": 1, "depth": max(needed, _FEWEST_DEPTH_BATCHES)}[self.options.traversal]
        if wanted <= 1:
            return [candidates]
        spans = self.runner.fetch("levels/batches", candidates=candidates, items=self.baskets.items, batches=wanted)
        return [self.runner.filter(candidates, f"root between {first} and {last}") for first, last in spans]

    def _deepen(self, counter: Counter, level: Relation, candidates: Relation | None) -> None:
        self.chains.append([])
        length = 3
        while candidates is not None:
            with self.lattice.working_on(length):
                counter.descend(level, length - 1, candidates)
                counted = counter.count(candidates, length, max(self.reached + 1, self.baskets.lowest_count))
                parents, level = level, self._settle(counted, length)
                self.chains[-1].append(level)
                if not self.options.keep_steps:
                    self.runner.drop([candidates])
            length += 1
            with self.lattice.working_on(length):
                candidates = self._candidates(parents, level, length) if level.rows > 1 else None

    def _settle(self, level: Table, length: int) -> Table:
        for condition in self.conditions:
            level = condition(level, length, self.lattice)
        self.lattice.add(length, level)
        if self.goal:
            self._rise(self.goal)
        else:
            self.limits.check_itemsets(self.lattice.rows)
        return level

    def _rise(self, goal: Goal) -> None:
        runner, lattice, counts = self.runner, self.lattice, [self.reached]
        if lattice.rows >= goal.rank:
            found = runner.fetch("levels/ranked_count", levels=lattice.tables(2), goal=goal, items=self.baskets.items)
            counts += [count for (count,) in found]
        if goal.rules:
            confidence = self.options.min_confidence
            found = runner.fetch(
                "levels/ranked_rule_count", levels=lattice.tables(), rank=goal.rules, confidence=confidence
            )
            counts += [count - 1 for (count,) in found]
        self.reached = max(counts)
