"""The one way to count: pairs, the counts of given itemsets, and the baskets behind them."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache

from sqlmine.counting.levels import Level, listed, singles
from sqlmine.counting.pairs import Pairs, count_pairs
from sqlmine.counting.plans import Plan, choose_plan, measure_workload
from sqlmine.counting.walks import Bitmaps, Scan, Walk
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Table
from sqlmine.items.baskets import Baskets
from sqlmine.model.specs import Method


class Counter:
    """Wherever it takes `sets`, that is a relation with the columns grp and items, a list of ids."""

    def __init__(
        self, runner: Runner, baskets: Baskets, method: Method, pairs: Callable[[], Pairs] | None = None
    ) -> None:
        self.runner, self.baskets, self._method = runner, baskets, method
        self._pairs = pairs or cache(lambda: count_pairs(runner, baskets, method.counting))

    def at_count(self, min_count: int) -> "Counter":
        """A counter of the same baskets under a higher threshold. It does not count their pairs again."""
        return Counter(self.runner, self.baskets.at_count(self.runner, min_count), self._method, self._pairs)

    def pairs(self) -> Table:
        """The columns a, b and count, with a < b, for at least the frequent pairs."""
        return self._pairs().counts

    def branches(self, triples: Level) -> Iterator[tuple[Level, Walk]]:
        """The candidates of level 3 in parts, each with a walk that counts it and all that grows from it.

        Breadth first, there is one part. Depth first, the last roots come first, so that each prune finds its subsets.
        """
        runner = self.runner
        plan = self._plan(listed(runner, [triples], counted=False), self._pairs(), shortest=3)
        parts = [triples]
        if plan.batches > 1:
            spans = runner.fetch("counting/batches", level=triples, items=self.baskets.items, batches=plan.batches)
            parts = [triples.within(runner.keep(triples.relation, f"item_1 between {a} and {b}")) for a, b in spans]
        for part in parts:
            with closing(self._walk(plan, listed(runner, [part], counted=False))) as walk:
                yield part, walk

    def walk(self, sets: Relation, pairs: Relation) -> Walk:
        """For itemsets that are about as many as `sets`, and whose root and any other item are among `pairs`."""
        return self._walk(self._plan(sets, self._pairs()), pairs)

    def count_sets(self, sets: Relation) -> list[Level]:
        """Each prefix of each set, the whole set included, with its count."""
        counted: list[Level] = []
        with closing(self._walk(self._plan(sets), sets)) as walk:
            for level in self._prefixes(sets):
                self.runner.progress(f"Counting {level.rows:,} itemsets of length {level.length} on all baskets")
                counted.append(walk.count(level) if counted else level)
        return counted

    def baskets_of(self, sets: Relation) -> Relation:
        """The columns set_id and basket, for each basket that holds one of the sets. These must have a set_id."""
        self.runner.progress("Finding the baskets of each pattern")
        with closing(Bitmaps(self.runner, self.baskets, self._plan(sets, traced=True), sets)) as walk:
            return walk.baskets_of(sets, self._prefixes(sets))

    def _plan(self, sets: Relation, pairs: Pairs | None = None, shortest: int = 1, traced: bool = False) -> Plan:
        workload = measure_workload(self.runner, self.baskets, sets, pairs)
        method = Method() if traced and self._method.counting == "scan" else self._method
        return choose_plan(workload, method, self.runner.engine.capacity, shortest=shortest, traced=traced).after(pairs)

    def _walk(self, plan: Plan, sets: Relation) -> Walk:
        return (
            Scan(self.runner, self.baskets) if plan.method == "scan" else Bitmaps(self.runner, self.baskets, plan, sets)
        )

    def _prefixes(self, sets: Relation) -> Iterator[Level]:
        """These take the place of join and prune: each level holds the sets' prefixes of that length."""
        level = singles(self.runner, self.baskets, sets)
        while level.rows or level.length == 1:
            yield level
            longer = self.runner.table("counting/prefixes", sets=sets, parents=level, ids=self.baskets.ids)
            level = Level(longer, level)
