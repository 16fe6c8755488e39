"""The level loop for sequences (GSP): join, prune, count, keep."""

import time
from dataclasses import dataclass

from sqlmine.counting import Level, SequenceCounter
from sqlmine.db.steps import Relation
from sqlmine.items.baskets import lowest_of
from sqlmine.items.events import Log
from sqlmine.model.errors import LimitError
from sqlmine.model.specs import SequenceSpec
from sqlmine.model.summary import TRACE_HEADER, LevelCounts

MAX_PATTERNS, MAX_LENGTH = 5_000_000, 100
_CANDIDATES_A_PATTERN, _MEETINGS_A_PATTERN, _MEETINGS_A_LINE = 10, 100, 200
_FEWEST_TO_PEEK = 6  # candidates, for each pattern that is wanted
_NEARLY_ALL, _FEWEST_TO_FORESEE, _LEVELS_AHEAD = 0.99, 1_000_000, 2
_MOST_TO_DROP = 4  # more tests of a candidate cost more than they prune


@dataclass(frozen=True)
class Rising:
    """The threshold rises to the count of the `rank`-th commonest pattern; or, `past_ties`, to one above it."""

    rank: int
    past_ties: bool = False


class Gsp:
    """Afterwards, `levels` has the patterns that reach their group's count in `floors`, among some that do not."""

    def __init__(
        self,
        log: Log,
        counter: SequenceCounter,
        spec: SequenceSpec,
        floors: dict[int, int],
        rising: Rising | None = None,
    ) -> None:
        self.runner, self.log, self.counter, self.spec, self.rising = log.runner, log, counter, spec, rising
        self.floors = dict(floors)
        self.levels: list[Level] = []
        self.counts: list[LevelCounts] = []
        self.cut_short = False
        self._flags, self._since = list(log.coding.flags), time.perf_counter()
        self._meetings = 0.0  # of the last level

    def run(self) -> "Gsp":
        runner, items = self.runner, self.log.items
        given = {"items": items, "counts": self.counter.singles(), "flags": self._flags, "floors": self.floors}
        level = self._keep(Level(runner.table("search/sequences/singles", **given)), items.rows, items.rows)
        while joined := self._join(level):
            candidates = self._likeliest_first(self._prune(joined[0]))
            if not candidates.rows:
                break
            frequent = self.counter.count(candidates, self.floors, is_last=candidates.length == self.spec.max_len)
            runner.drop([candidates.relation])
            level = self._keep(frequent, joined[1], candidates.rows)
        return self

    def goal_rows(self, *further: Level) -> Relation:
        """The group and the count of each pattern of two or more steps that was asked for."""
        return self.runner.step("search/sequences/goal_rows", levels=[*self.levels, *further], flags=self._flags)

    def _join(self, level: Level) -> tuple[Level, int] | None:
        """With its size; or None if the search ends here. Any two items join, so the counter says which pairs occur."""
        runner, pairs = self.runner, None
        size, meetings = (
            (level.rows**2, 0) if level.length == 1 else runner.one("search/sequences/join_size", level=level)
        )
        if not size or level.length == self.spec.max_len:
            self.cut_short = bool(size)
            return None
        runner.progress(f"Level {level.length + 1}: {self._found:,} patterns so far")
        if level.length == 1:
            size = (pairs := self.counter.pairs(level, lowest_of(self.floors))).rows
        self._check_work(level.length + 1, int(size), meetings or 0)
        given = {"level": level, "pairs": pairs, "flags": self._flags, "floors": self.floors}
        return Level(runner.step("search/sequences/join", **given), level), int(size)

    def _prune(self, joined: Level) -> Level:
        runner, has_gaps = self.runner, self.log.clock.has_gaps
        conflicts = self.log.conflicts if joined.length == 2 else None
        allowed = joined.within(
            runner.step("search/sequences/allowed", level=joined, spec=self.spec, conflicts=conflicts)
        )
        droppable = [] if has_gaps and len(self.counter.ways) == 1 else range(2, joined.length)[-_MOST_TO_DROP:]
        given = {"joined": allowed, "frequent": joined.parents, "droppable": droppable, "has_gaps": has_gaps}
        return joined.within(runner.table("search/sequences/prune", **given))

    def _likeliest_first(self, candidates: Level) -> Level:
        """Where the threshold rises, the likeliest candidates may raise it enough to spare most others."""
        runner, rising = self.runner, self.rising
        if not rising or candidates.rows < _FEWEST_TO_PEEK * rising.rank * len(self.floors):
            return candidates
        best = runner.table("search/sequences/likeliest", level=candidates, flags=self._flags, each=2 * rising.rank)
        self._rise(rising, self.counter.peek(candidates.within(best), self.floors))
        return candidates.within(runner.table("search/sequences/possible", level=candidates, floors=self.floors))

    def _keep(self, level: Level, joined: int, candidates: int) -> Level:
        runner = self.runner
        self.levels.append(level)
        if self.rising and level.length > 1:
            self._rise(self.rising)
            level = self.levels[-1] = level.within(runner.table("search/raised", level=level, counts=self.floors))
        started, self._since = self._since, time.perf_counter()
        self.counts.append(LevelCounts(level.length, joined, candidates, level.rows, self._since - started))
        if self.spec.trace:
            runner.trace(f"Searching\n{TRACE_HEADER}\n" * (level.length == 1) + str(self.counts[-1]))
        if self._found > self._most:
            raise self._refusal(f"There would be more than {self._most:,} patterns", level.length)
        return level

    def _rise(self, rising: Rising, *peeked: Level) -> None:
        ranked = self.runner.fetch(
            "search/ranked", rows=self.goal_rows(*peeked), rank=rising.rank, by_group=len(self.floors) > 1
        )
        self.floors |= {group: max(self.floors[group], count + rising.past_ties) for group, count in ranked}

    @property
    def _found(self) -> int:
        return sum(level.rows for level in self.levels)

    @property
    def _most(self) -> int:
        return self.spec.max_rows or MAX_PATTERNS

    def _check_work(self, length: int, candidates: int, meetings: float) -> None:
        most = self._most if self.rising else max(self._most, MAX_PATTERNS)
        if length > MAX_LENGTH:
            raise LimitError(f"Some patterns have more than {MAX_LENGTH} items, which is the limit. Set --max-len.")
        if candidates > most * _CANDIDATES_A_PATTERN:
            raise self._refusal(f"Level {length} would join {candidates:,} candidates", length)
        self._check_meetings(length, meetings)
        last_two = self.counts[2:][-2:]
        if len(last_two) == 2 and all(each.frequent >= _NEARLY_ALL * each.joined for each in last_two):
            self._foresee(length, candidates, meetings)
        self._meetings = meetings

    def _foresee(self, length: int, candidates: int, meetings: float) -> None:
        """Nearly all that is joined proves frequent. That goes on for as long as the likely counts reach the floor."""
        floor, count = max(self.floors.values()), meetings / candidates
        if count >= floor and candidates > max(_FEWEST_TO_FORESEE, self._most - self._found):
            raise self._refusal(f"There would be about {self._found + candidates:,} patterns or more", length)
        growth, decay = meetings / self._meetings, count * self.counts[-1].joined / self._meetings
        for ahead in range(1, min(_LEVELS_AHEAD, (self.spec.max_len or MAX_LENGTH) - length) + 1):
            if count * decay**ahead >= 2 * floor:
                self._check_meetings(length + ahead, meetings * growth**ahead)

    def _check_meetings(self, length: int, meetings: float) -> None:
        most = max(self._most, MAX_PATTERNS) * _MEETINGS_A_PATTERN + self.log.dictionary.line_count * _MEETINGS_A_LINE
        if meetings > most:
            what = f"Level {length} would test an entity against a candidate about {meetings:,.0f} times"
            raise self._refusal(what, length)

    def _refusal(self, what: str, length: int) -> LimitError:
        """The level of that `length` is too large."""
        spec = self.spec
        ways = {
            "raise --min-support or --min-count": True,
            f"set --max-len {min(3, length - 1)}": length > 2,
            "lower --max-gap" if spec.timing.max_gap else "set --max-gap": not spec.timing.adjacent,
            "use --adjacent": not spec.timing.adjacent,
            "set --max-step-len 1": len(self.counter.ways) > 1,
            "use --no-repeats": not spec.no_repeats,
        }
        offered = ", ".join(way for way, helps in ways.items() if helps)
        return LimitError(f"{what}. To get an answer, {offered}, or raise --max-rows.")


def counter_of(log: Log, entities: Relation, spec: SequenceSpec) -> SequenceCounter:
    return SequenceCounter(
        log.runner, log.parts(entities), log.clock, log.items.rows, one_a_step=spec.max_step_len == 1
    )
