"""What a search has found so far, level by level."""

import time
from dataclasses import dataclass, field, replace

from sqlmine.counting import Level, listed
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Step
from sqlmine.model.summary import TRACE_HEADER, LevelCounts


@dataclass
class Lattice:
    """A level comes in several parts if the search went depth first. With a `heading`, each part is traced."""

    runner: Runner
    heading: str = ""
    counts: dict[int, LevelCounts] = field(default_factory=dict)
    parts: list[Level] = field(default_factory=list)  # of frequent itemsets, in the order in which they were found
    candidates: dict[int, list[Level]] = field(default_factory=dict)
    cut_short: bool = False  # whether the limit on length ended the search
    _since: float = field(default_factory=time.perf_counter)

    def tried(self, length: int, joined: int, candidates: int) -> None:
        self.runner.progress(f"Level {length}: {self.rows:,} itemsets so far")
        counts = self.counts.setdefault(length, LevelCounts(length))
        counts.joined += joined
        counts.candidates += candidates

    def add(self, level: Level) -> Level:
        self.parts.append(level)
        counts, started, self._since = self.counts[level.length], self._since, time.perf_counter()
        counts.frequent += level.rows
        counts.seconds += self._since - started
        if self.heading:
            self.runner.trace(f"{self.heading}\n{TRACE_HEADER}\n{counts}" if level.length == 1 else str(counts))
        return level

    @property
    def rows(self) -> int:
        return sum(counts.frequent for counts in self.counts.values())

    @property
    def longest(self) -> int:
        return max((length for length, counts in self.counts.items() if counts.frequent), default=1)

    def at_count(self, min_count: int) -> "Lattice":
        """The itemsets that are frequent at a higher count."""
        counts = {length: replace(each, frequent=0) for length, each in self.counts.items()}
        raised = Lattice(self.runner, counts=counts, cut_short=self.cut_short)
        for level in self.parts:
            raised.add(level.within(self.runner.keep(level.relation, f"count >= {min_count}")))
        return raised

    def level(self, length: int) -> Level:
        return self.whole([part for part in self.parts if part.length == length])

    def whole(self, parts: list[Level]) -> Level:
        return parts[0].within(self.runner.union([part.relation for part in parts]))

    def itemsets(self, shortest: int = 1) -> Step:
        """The columns key, grp, items (a list of ids), length and count."""
        return listed(self.runner, [part for part in self.parts if part.length >= shortest])
