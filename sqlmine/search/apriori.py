"""Apriori's level loop: join, prune, count, keep."""

from collections.abc import Callable, Sequence

from sqlmine.counting import Counter, Level, singles
from sqlmine.db.steps import Relation, Step
from sqlmine.model.specs import SearchSpec
from sqlmine.search.goal import Goal
from sqlmine.search.lattice import Lattice
from sqlmine.search.limits import Limits

_JOIN_TO_LOOK_INTO = 100_000

#: A downward-closed condition beyond support. It takes a counted level and those before it, and keeps some itemsets.
Condition = Callable[[Level, Lattice], Level]


class Apriori:
    """With a `goal`, the threshold rises as the search goes."""

    def __init__(
        self, counter: Counter, spec: SearchSpec, conditions: Sequence[Condition] = (), goal: Goal | None = None
    ) -> None:
        self.counter, self.spec, self.conditions, self.goal = counter, spec, conditions, goal
        self.runner, self.baskets = counter.runner, counter.baskets
        self.limits = Limits(self.runner, self.baskets, spec, lists_all=not (goal or conditions))
        self.lattice = Lattice(self.runner, ("Finding the threshold" if goal else "Searching") * spec.trace)

    def run(self) -> Lattice:
        items = self._singles()
        pairs = self._pairs(items)
        triples = pairs and self._prune(self._join(pairs))
        for first, walk in self.counter.branches(triples) if triples else ():
            candidates: Level | None = first
            while candidates:
                frequent = self._keep(walk.count(candidates, self._floor))
                self._forget(candidates)
                candidates = self._prune(self._join(frequent))
        return self.lattice

    @property
    def _floor(self) -> int:
        """No count below this matters, in any group."""
        return max(self.baskets.lowest_count, self.goal.reached + 1 if self.goal else 0)

    def _singles(self) -> Level:
        self.lattice.tried(1, self.baskets.node_count, self.baskets.node_count)
        return self.lattice.add(singles(self.runner, self.baskets))

    def _pairs(self, items: Level) -> Level | None:
        """Any two items join, and no pair can be pruned. So the counter is asked for those that occur."""
        runner, baskets, spec = self.runner, self.baskets, self.spec
        if spec.bounds.longest == 1:
            self.lattice.cut_short = items.rows > 1
            return None
        self.limits.check_twins()
        joined = allowed = self._join_size(items)
        if spec.keep_steps or (baskets.restricted and spec.trace):
            self.lattice.candidates[2] = [candidates := self._allowed(Level(self._joined(items), items))]
            allowed = runner.count(candidates.relation)
        self.lattice.tried(2, joined, allowed)
        if baskets.ids.absent:
            self.limits.check_join(joined, 2)
        counts = self.counter.pairs()
        if baskets.ids.absent:
            frequent: Relation = runner.step(
                "search/pairs_with_absent", pairs=counts, items=baskets.items, ids=baskets.ids
            )
        else:
            frequent, joined = counts, counts.rows
        level = Level(runner.step("search/pairs", pairs=frequent, items=baskets.items, ids=baskets.ids), items)
        return self._keep(self.limits.build_level(self._allowed(level), at_most=joined))

    def _join(self, level: Level) -> tuple[Level, int] | None:
        """The join of a level with itself, not yet computed, and its size."""
        size = self._join_size(level) if level.rows > 1 else 0
        return (Level(self._joined(level), level), size) if size else None

    def _prune(self, join: tuple[Level, int] | None) -> Level | None:
        """The candidates whose every subset is frequent, or None if the search ends here."""
        if join is None:
            return None
        joined, size = join
        # The two subsets that were joined are frequent. One without the anchor was never searched, so it is unknown.
        droppable = joined.items[bool(self.baskets.ids.anchor_limit) : -2]
        frequent, exact = self.lattice.level(joined.length - 1), bool(self.conditions)
        pruned = self.runner.step(
            "search/prune", joined=joined, frequent=frequent, droppable=droppable, exact=exact, ids=self.baskets.ids
        )
        candidates = self._allowed(joined.within(pruned))
        if joined.length > (self.spec.bounds.longest or joined.length):
            self.lattice.cut_short |= size > _JOIN_TO_LOOK_INTO or self.runner.count(candidates.relation, up_to=1) > 0
            return None
        self.limits.check_growth(joined, size)
        candidates = self.limits.build_level(candidates, at_most=size)
        self.lattice.tried(joined.length, size, candidates.rows)
        self.lattice.candidates.setdefault(joined.length, []).append(candidates)
        return candidates if candidates.rows else None

    def _keep(self, level: Level) -> Level:
        for condition in self.conditions:
            level = condition(level, self.lattice)
        self.lattice.add(level)
        if self.goal:
            self.goal.rise(self.lattice, self.baskets)
        else:
            self.limits.check_itemsets(self.lattice.rows)
        return level

    def _forget(self, candidates: Level) -> None:
        if not self.spec.keep_steps:
            self.runner.drop([candidates.relation])

    def _joined(self, level: Level) -> Step:
        return self.runner.step("search/join", level=self._still_frequent(level), ids=self.baskets.ids)

    def _join_size(self, level: Level) -> int:
        return int(self.runner.one("search/join_size", level=self._still_frequent(level), ids=self.baskets.ids)[0] or 0)

    def _still_frequent(self, level: Level) -> Level:
        if not (self.goal and self.goal.reached):
            return level
        return level.within(self.runner.filter(level.relation, f"count > {self.goal.reached}"))

    def _allowed(self, level: Level) -> Level:
        if not self.baskets.restricted:
            return level
        max_absent = self.spec.question.max_absent
        return level.within(
            self.runner.step("search/allowed", level=level, baskets=self.baskets, max_absent=max_absent)
        )
