"""What a search has found so far, level by level."""

import time
from collections import Counter
from dataclasses import dataclass, field, replace

from sqlmine.counting import Level, listed
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Step
from sqlmine.items.baskets import Baskets, Counts
from sqlmine.model.summary import TRACE_HEADER, LevelCounts
from sqlmine.search.core import Core, by_length, is_overlong, itemset_count


@dataclass
class Lattice:
    """A level comes in several parts if the search went depth first. With a `heading`, each part is traced."""

    runner: Runner
    max_len: int | None = None
    heading: str = ""
    counts: dict[int, LevelCounts] = field(default_factory=dict)
    parts: list[Level] = field(default_factory=list)  # of frequent itemsets, in the order in which they were found
    sizes: Counter[tuple[int, int]] = field(default_factory=Counter)  # as a Core has them
    candidates: dict[int, list[Level]] = field(default_factory=dict)
    cut_short: bool = False  # whether the limit on length ended the search
    _since: float = field(default_factory=time.perf_counter)

    def tried(self, length: int, joined: int, candidates: int) -> None:
        self.runner.progress(f"Level {length}: {self.itemset_count:,} itemsets so far")
        counts = self.counts.setdefault(length, LevelCounts(length))
        counts.joined += joined
        counts.candidates += candidates

    def add(self, level: Level) -> Level:
        self.parts.append(level)
        sizes = self._sizes(level)
        self.sizes += sizes
        self.cut_short |= is_overlong(sizes, self.max_len)
        counts, started, self._since = self.counts[level.length], self._since, time.perf_counter()
        for length, itemsets in by_length(sizes, self.max_len).items():
            each = self.counts.setdefault(length, LevelCounts(length))
            each.frequent += itemsets
            each.implied += itemsets - (level.rows if length == level.length else 0)
        counts.seconds += self._since - started
        if self.heading:
            self.runner.trace(f"{self.heading}\n{TRACE_HEADER}\n{counts}" if level.length == 1 else str(counts))
        return level

    @property
    def rows(self) -> int:
        return sum(self.sizes.values())

    @property
    def itemset_count(self) -> int:
        return itemset_count(self.sizes, self.max_len)

    @property
    def longest(self) -> int:
        return max((length for length, counts in self.counts.items() if counts.frequent), default=1)

    def at_count(self, min_counts: Counts) -> "Lattice":
        """The itemsets that are frequent at a higher count."""
        runner = self.runner
        counts = {length: replace(each, frequent=0, implied=0) for length, each in self.counts.items()}
        raised = Lattice(runner, self.max_len, counts=counts, cut_short=self.cut_short)
        for level in self.parts:
            kept = level.within(runner.table("search/raised", level=level, counts=min_counts))
            raised.add(with_implications(runner, kept) if level.implied else kept)
        return raised

    def level(self, length: int) -> Level:
        parts = [part for part in self.parts if part.length == length]
        if len({part.marked for part in parts}) > 1:  # they differ in their columns
            columns = {name: name for name in ["key", *parts[0].items]}
            parts = [part.within(self.runner.select(part.relation, columns)) for part in parts]
        return self.whole(parts)

    def whole(self, parts: list[Level]) -> Level:
        return parts[0].within(self.runner.union([part.relation for part in parts]))

    def counted(self) -> Step:
        """The itemsets that were counted, with the columns key, grp, items (a list of ids), length and count."""
        return listed(self.runner, self.parts)

    def core_rows(self, shortest: int = 1) -> Step:
        return self.runner.step("search/core", levels=[part for part in self.parts if part.length >= shortest])

    def core(self, baskets: Baskets) -> Core:
        return Core(self.runner, baskets, self.core_rows(), dict(self.sizes), self.max_len)

    def _sizes(self, level: Level) -> Counter[tuple[int, int]]:
        sizes, length = Counter[tuple[int, int]](), level.length
        found = self.runner.fetch("search/implied_sizes", implied=level.implied) if level.implied else []
        for inherited, own, parents, children in found:
            sizes[length, inherited + own] += int(children) - own * parents
            sizes.update({(length, inherited + later): parents for later in range(own)})
        sizes[length, 0] += level.rows - sum(sizes.values())
        return +sizes


def with_implications(runner: Runner, level: Level) -> Level:
    implied = runner.table("search/implied", level=level)
    return replace(level, implied=implied if implied.rows else None)
