"""Apriori's level loop: join, prune, count, keep."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sqlmine.counting import Counter, Level, by_key, singles
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Step
from sqlmine.items.baskets import Baskets
from sqlmine.model.specs import SearchSpec
from sqlmine.search.goal import Goal
from sqlmine.search.lattice import Lattice, with_implications
from sqlmine.search.limits import Limits

_JOIN_TO_LOOK_INTO = 100_000
_FEWEST_TO_IMPLY = 200  # candidates of a level; with fewer, looking for implied items costs more than it saves
_FEWEST_TO_PRUNE_LESS, _MOSTLY_FREQUENT = 20_000, 0.7

#: A downward-closed condition beyond support. It takes a counted level and those before it, and keeps some itemsets.
Condition = Callable[[Level, Lattice], Level]


class Apriori:
    """With a `goal`, the threshold rises as the search goes. For implied items, see core.py."""

    def __init__(
        self, counter: Counter, spec: SearchSpec, conditions: Sequence[Condition] = (), goal: Goal | None = None
    ) -> None:
        self.counter, self.spec, self.conditions, self.goal = counter, spec, conditions, goal
        self.runner, self.baskets = counter.runner, counter.baskets
        self.limits = Limits(self.runner, self.baskets, spec, lists_all=not (goal or conditions or spec.condenses))
        heading = ("Finding the threshold" if goal else "Searching") * spec.trace
        self.lattice = Lattice(self.runner, spec.bounds.longest, heading)
        # In a sample, an item may be implied by chance. A goal tests its flags on the items that a row is sure to have.
        self._may_imply = not (conditions or spec.keep_steps or spec.sampling.sample or (goal and len(goal.flags) > 1))
        self._implies = False  # once it is set, it must stay so: the prune looks for subsets that were not implied
        self._passed = 0.0  # the share of the last join that was frequent

    def run(self) -> Lattice:
        items = self._singles()
        pairs = self._pairs(items)
        triples = pairs and self._candidates(pairs)
        for first, walk in self.counter.branches(triples) if triples else ():
            candidates: Level | None = first
            while candidates:
                frequent = self._keep(walk.count(candidates, self._floor), candidates.rows)
                self.runner.drop([] if self.spec.keep_steps else [candidates.relation])
                candidates = self._candidates(frequent)
        return self.lattice

    @property
    def _floor(self) -> int:
        """No count below this matters, in any group."""
        return max(self.baskets.lowest_count, min(self.goal.reached.values()) + 1 if self.goal else 0)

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
        joined = tried = self._join_size(items)
        if spec.keep_steps or (baskets.restricted and spec.trace):
            self.lattice.candidates[2] = [candidates := self._allowed(Level(self._join(items), items))]
            tried = runner.count(candidates.relation)
        self.lattice.tried(2, joined, tried)
        if baskets.ids.absent:
            self.limits.check_join(joined, 2)
        frequent: Relation = (counts := self.counter.pairs())
        if baskets.ids.absent:
            frequent = runner.step("search/pairs_with_absent", pairs=counts, items=baskets.items, ids=baskets.ids)
        pairs = Level(runner.step("search/pairs", pairs=frequent, items=baskets.items, ids=baskets.ids), items)
        at_most = joined if baskets.ids.absent else counts.rows
        return self._keep(self.limits.fitting(self._allowed(pairs), at_most), at_most)

    def _candidates(self, level: Level) -> Level | None:
        """The join of a level with itself, pruned; or None if the search ends here."""
        size = self._join_size(level) if level.rows > 1 else 0
        if not size:
            return None
        joined = Level(self._join(level), level)
        candidates = self._allowed(self._prune(joined, size))
        if joined.length > (self.spec.bounds.longest or joined.length):
            self.lattice.cut_short |= size > _JOIN_TO_LOOK_INTO or self.runner.count(candidates.relation, up_to=1) > 0
            return None
        self.limits.check_growth(joined, size)
        candidates = candidates.within(self.runner.keep(self.limits.fitting(candidates, size).relation))
        self.lattice.tried(joined.length, size, candidates.rows)
        self.lattice.candidates.setdefault(joined.length, []).append(candidates)
        return candidates if candidates.rows else None

    def _join(self, level: Level) -> Step:
        return self.runner.step("search/join", level=self._joinable(level), ids=self.baskets.ids)

    def _prune(self, joined: Level, size: int) -> Level:
        # The two subsets that were joined are frequent. One without the anchor was never searched, so it is unknown.
        droppable = joined.items[bool(self.baskets.ids.anchor_limit) : -2]
        frequent, exact = self.lattice.level(joined.length - 1).relation, bool(self.conditions)
        if size >= _FEWEST_TO_PRUNE_LESS and not exact:
            frequent = by_key(self.runner, frequent, self.lattice.rows)
            droppable = droppable[-1:] if self._passed >= _MOSTLY_FREQUENT else droppable  # counting is then cheaper
        return joined.within(
            self.runner.step(
                "search/prune", joined=joined, frequent=frequent, droppable=droppable, exact=exact, ids=self.baskets.ids
            )
        )

    def _keep(self, counted: Level, at_most: int) -> Level:
        self._implies |= self._may_imply and at_most >= _FEWEST_TO_IMPLY
        level = self._with_implied(counted) if self._implies else counted.within(self.runner.keep(counted.relation))
        for condition in self.conditions:
            level = condition(level, self.lattice)
        self.lattice.add(level)
        counts = self.lattice.counts[level.length]
        self._passed = (counts.frequent - counts.implied) / max(counts.joined, 1) if self._may_imply else 0
        if self.goal:
            self.goal.rise(self.lattice, self.baskets)
        else:
            self.limits.check_found(self.lattice)
        return level

    def _with_implied(self, counted: Level) -> Level:
        runner, baskets = self.runner, self.baskets
        marked = runner.table("search/marked", level=counted, ids=baskets.ids)
        level = replace(counted, relation=marked, marked=True)
        if baskets.restricted:
            columns = [column.name for column in runner.columns(marked)[:-1]]
            level = level.within(runner.table("search/unrivalled", level=level, baskets=baskets, columns=columns))
            runner.drop([marked])
        return with_implications(runner, level)

    def _join_size(self, level: Level) -> int:
        return int(self.runner.one("search/join_size", level=self._joinable(level), ids=self.baskets.ids)[0] or 0)

    def _joinable(self, level: Level) -> Level:
        reached = self.goal.reached if self.goal and any(self.goal.reached.values()) else None
        if not (level.marked or reached):
            return level
        return level.within(self.runner.step("search/joinable", level=level, reached=reached))

    def _allowed(self, level: Level) -> Level:
        return allowed(self.runner, self.baskets, level, self.spec.question.max_absent)


def allowed(runner: Runner, baskets: Baskets, level: Level, max_absent: int = 0) -> Level:
    """Without the itemsets whose last two items may not meet."""
    if not baskets.restricted:
        return level
    known = {"items": baskets.items, "conflicts": baskets.conflicts, "has_clans": True}
    return level.within(runner.step("search/allowed", level=level, max_absent=max_absent, **known))
