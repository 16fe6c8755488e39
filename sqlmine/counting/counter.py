"""The one way to count: pairs, the counts of given itemsets, and the baskets behind them."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import cached_property

from sqlmine.counting.bitmaps import of_partners
from sqlmine.counting.levels import Level, singles
from sqlmine.counting.pairs import Pairs, count_pairs
from sqlmine.counting.plans import MASK_BITS, Plan, Workload, choose_plan, in_given_planes, pays_to_merge
from sqlmine.counting.walks import Bitmaps, Scan, Walk
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Table
from sqlmine.items.baskets import Baskets, Counts
from sqlmine.model.specs import Method

_FEWEST_TO_MERGE = 10_000


class Counter:
    """Wherever it takes `sets`, that is a relation with the columns grp and items, a list of ids."""

    def __init__(self, runner: Runner, baskets: Baskets, method: Method, first: "Counter | None" = None) -> None:
        self.runner, self.baskets, self._method = runner, baskets, method
        self._first = first or self

    def at_count(self, counts: Counts) -> "Counter":
        """A counter of the same baskets under a higher threshold. It does not count their pairs again."""
        return Counter(self.runner, self.baskets.at_count(self.runner, counts), self._method, self._first)

    def pairs(self) -> Table:
        """The columns a, b and count, with a < b, for at least the frequent pairs."""
        return self._first._pairs.counts

    def branches(self, triples: Level) -> Iterator[tuple[Level, Walk]]:
        """The candidates of level 3 in parts, each with a walk that counts it and all that grows from it.

        Breadth first, there is one part. Depth first, the last roots come first, so that each prune finds its subsets.
        """
        runner, baskets, pairs = self.runner, self._merged, self._first._pairs
        partners = runner.table("counting/partners", level=triples)
        work = self._workload(baskets, partners, pairs.counts)
        plan = choose_plan(work, self._method, runner.engine.capacity, shortest=3)
        spans = (
            runner.fetch("counting/batches", level=triples, items=baskets.items, batches=plan.batches)
            if plan.batches > 1
            else [None]
        )
        for span in spans:
            part, theirs = triples, partners
            if span:
                part = triples.within(runner.keep(triples.relation, "item_1 between {} and {}".format(*span)))
                theirs = runner.keep(partners, "root between {} and {}".format(*span))
            with closing(self._walk(baskets, plan, theirs, work, pairs)) as walk:
                yield part, walk

    def count_sets(self, sets: Relation) -> list[Level]:
        """Each prefix of each set, the whole set included, with its count."""
        runner, baskets, counted = self.runner, self._merged, list[Level]()
        partners = runner.table("counting/partners", level=None, sets=runner.filter(sets, "len(items) > 1"))
        work = self._workload(baskets, partners)
        plan = choose_plan(work, self._method, runner.engine.capacity, shortest=2)
        with closing(self._walk(baskets, plan, partners, work)) as walk:
            for level in self._prefixes(sets):
                runner.progress(f"Counting {level.rows:,} itemsets of length {level.length} on all baskets")
                counted.append(level.within(runner.keep(walk.count(level).relation)) if counted else level)
        return counted

    def baskets_of(self, sets: Relation) -> Relation:
        """The columns set_id and basket, for each basket that holds one of the sets. These must have a set_id."""
        self.runner.progress("Finding the baskets of each pattern")
        with closing(self._traced(replace(self.baskets, heaviest=None), sets)) as walk:
            return walk.baskets_of(sets, self._prefixes(sets))

    def count_by_stratum(self, sets: Relation, strata: Relation) -> Relation:
        """The columns set_id, stratum and count, where that is not 0. `strata` gives some baskets a stratum, from 0."""
        runner, bits = self.runner, (self.baskets.heaviest or 1).bit_length()
        is_single = runner.macro("counting/macros", "is_single", ids=self.baskets.ids)
        singles = runner.step(
            "counting/strata/singles", sets=runner.filter(sets, is_single), baskets=self.baskets, strata=strata
        )
        longer = runner.keep(sets, f"not ({is_single})")
        if not longer.rows:
            return singles
        placed = runner.table("counting/strata/planes", baskets=self.baskets, strata=strata, bits=bits)
        planes = max(int(runner.aggregate(placed, "max(weight)")[0] or 0) + 1, 2)
        with closing(self._traced(replace(self.baskets, table=placed, heaviest=None), longer, planes)) as walk:
            bitmaps = walk.bitmaps_of(longer, self._prefixes(longer))
        return runner.union([singles, runner.step("counting/strata/counts", bitmaps=bitmaps, planes=planes, bits=bits)])

    def _traced(self, baskets: Baskets, sets: Relation, given_planes: int = 0) -> Bitmaps:
        """A walk in which even a root has a bitmap. With `given_planes`, a basket's weight names its plane."""
        partners = self.runner.table("counting/partners", level=None, sets=sets)
        work = self._workload(baskets, partners)
        plan = choose_plan(work, self._method, self.runner.engine.capacity, traced=True)
        plan = in_given_planes(plan, work, given_planes, self.runner.engine.capacity) if given_planes else plan
        return Bitmaps(self.runner, of_partners(self.runner, baskets, plan, partners, work), plan)

    @cached_property
    def _pairs(self) -> Pairs:
        return count_pairs(self.runner, self._merged, may_use_bitmaps=self._method.counting != "scan")

    @cached_property
    def _merged(self) -> Baskets:
        """The baskets, with equal ones merged if that pays. It seldom does where there are many items."""
        runner, baskets = self.runner, self.baskets
        if self._first is not self:
            return replace(self._first._merged, items=baskets.items, lowest_count=baskets.lowest_count)
        groups, items = max(baskets.groups.rows, 1), baskets.ids.limit / (2 if baskets.ids.absent else 1)
        if baskets.rows < _FEWEST_TO_MERGE * groups or items > 2 * MASK_BITS * groups:
            return baskets
        [distinct] = runner.one("counting/distinct_baskets", baskets=baskets.table)
        if not pays_to_merge(baskets.rows / groups, distinct / groups, runner.engine.capacity):
            return baskets
        merged = runner.table("counting/merged", baskets=baskets, by_mask=items <= MASK_BITS)
        return baskets.within(runner, merged, weighted=True)

    def _workload(self, baskets: Baskets, partners: Table, pairs: Table | None = None) -> Workload:
        *sizes, rare, tests, in_order = self.runner.one(
            "counting/workload", partners=partners, items=baskets.items, pairs=pairs
        )
        itemsets, root_count, root_lines, slots = (float(each or 0) for each in sizes)
        groups = max(baskets.groups.rows, 1)
        return Workload(
            *(itemsets, root_count, root_lines, slots, rare or 0, float(tests or 0), bool(in_order)),
            *(baskets.rows / groups, baskets.total / groups, baskets.line_count, baskets.pair_count),
            *(baskets.heaviest or 1, baskets.lowest_count, baskets.ids.absent),
        )

    def _walk(self, baskets: Baskets, plan: Plan, partners: Table, work: Workload, pairs: Pairs | None = None) -> Walk:
        if plan.route == "scan":
            return Scan(self.runner, baskets)
        if plan.route == "vertical" and pairs and pairs.bitmaps and not (plan.sparse or baskets.ids.absent):
            return Bitmaps(self.runner, pairs.bitmaps, plan, owns_items=False)
        return Bitmaps(self.runner, of_partners(self.runner, baskets, plan, partners, work), plan)

    def _prefixes(self, sets: Relation) -> Iterator[Level]:
        """These take the place of join and prune: each level holds the sets' prefixes of that length."""
        level = singles(self.runner, self.baskets, sets)
        while level.rows or level.length == 1:
            yield level
            level = Level(self.runner.table("counting/prefixes", sets=sets, parents=level, ids=self.baskets.ids), level)
