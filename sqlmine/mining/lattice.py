"""What a search has found so far, level by level."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from sqlmine.runner import Relation, Runner, Table


@dataclass
class Level:
    """One level's counts, as --trace prints them."""

    level: int
    joined: int = 0
    candidates: int = 0
    frequent: int = 0
    seconds: float = 0.0

    def __str__(self) -> str:
        return f"{self.level:>5} {self.joined:>14,} {self.candidates:>14,} {self.frequent:>14,} {self.seconds:>8.3f}"


TRACE_HEADER = f"{'level':>5} {'joined':>14} {'after pruning':>14} {'frequent':>14} {'seconds':>8}"


@dataclass
class Lattice:
    """A level has a table for each batch that a depth-first search took."""

    runner: Runner
    trace: str | None = None  # a heading, under which each level is printed as soon as it is counted
    levels: dict[int, Level] = field(default_factory=dict)
    frequent: dict[int, list[Table]] = field(default_factory=dict)
    candidates: dict[int, list[Relation]] = field(default_factory=dict)

    @contextmanager
    def working_on(self, length: int) -> Iterator[Level]:
        self.runner.progress(f"Level {length}: {self.rows:,} itemsets so far")
        level, start = self.levels.setdefault(length, Level(length)), time.perf_counter()
        tables = len(self.tables())
        yield level
        level.seconds += time.perf_counter() - start
        if self.trace and len(self.tables()) > tables:
            print(*[self.trace, TRACE_HEADER] * (length == 1), level, sep="\n", file=sys.stderr, flush=True)

    def add(self, length: int, table: Table) -> None:
        self.frequent.setdefault(length, []).append(table)
        self.levels[length].frequent += table.rows

    @property
    def rows(self) -> int:
        return sum(level.frequent for level in self.levels.values())

    @property
    def longest(self) -> int:
        return max((length for length, level in self.levels.items() if level.frequent), default=1)

    def at_count(self, min_count: int) -> "Lattice":
        """The itemsets that are frequent at a higher count."""
        raised = Lattice(self.runner, None, {length: replace(each, frequent=0) for length, each in self.levels.items()})
        for length in self.frequent:
            raised.add(length, self.runner.keep(self.level(length), f"count >= {min_count}"))
        return raised

    def level(self, length: int) -> Relation:
        return self.runner.union(self.frequent[length])

    def tables(self, shortest: int = 1) -> list[Table]:
        return [table for length, tables in self.frequent.items() if length >= shortest for table in tables]
