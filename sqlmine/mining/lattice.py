"""What a search has found so far, level by level."""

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


@dataclass
class Lattice:
    """A level has a table for each batch that a depth-first search took."""

    runner: Runner
    levels: dict[int, Level] = field(default_factory=dict)
    frequent: dict[int, list[Table]] = field(default_factory=dict)
    candidates: dict[int, list[Relation]] = field(default_factory=dict)

    @contextmanager
    def working_on(self, length: int) -> Iterator[Level]:
        self.runner.progress(f"Level {length}: {self.rows:,} itemsets so far")
        level, start = self.levels.setdefault(length, Level(length)), time.perf_counter()
        yield level
        level.seconds += time.perf_counter() - start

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
        raised = Lattice(self.runner, {length: replace(each, frequent=0) for length, each in self.levels.items()})
        for length in self.frequent:
            raised.add(length, self.runner.keep(self.level(length), f"count >= {min_count}"))
        return raised

    def level(self, length: int) -> Relation:
        return self.runner.union(self.frequent[length])

    def tables(self, shortest: int = 1) -> list[Table]:
        return [table for length, tables in self.frequent.items() if length >= shortest for table in tables]
