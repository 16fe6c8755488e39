"""Counts the entities that hold sequences, a level at a time.

A candidate's *head* is the pattern without its last item, and its *tail* the pattern without its first. An *end* is a
position at which an entity's events can finish a pattern. A candidate's ends follow from its head's and its tail's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmine.counting.bitmaps import lookup
from sqlmine.counting.levels import Level
from sqlmine.db.engine import Hints
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Table
from sqlmine.items.baskets import Counts
from sqlmine.items.events import Part
from sqlmine.items.times import Clock

_MOST_CELLS = 4_194_301  # a prime
_LONGEST_BLOCK = 64
_FEW_ITEMS = 0.95  # of all; below this share, it pays to leave the others out


@dataclass(frozen=True)
class _Ends:
    """Those of the level that was last counted, in one part of the entities."""

    table: Relation
    part: Part
    block: int  # so many positions; 0 where only the first end of a pattern is gone on from


class SequenceCounter:
    """`items` is the number of ids. With `one_a_step`, no pattern has two items in a step."""

    def __init__(self, runner: Runner, parts: Sequence[Part], clock: Clock, items: int, *, one_a_step: bool) -> None:
        self.runner, self._clock, self._items = runner, clock, max(items, 1)
        self._first = [self._of_items(part) for part in parts]
        self._ends = list(self._first)
        self._long = sum(part.long for part in parts)
        ties = (runner.count(runner.filter(each.table, "is_tied"), up_to=1) for each in self._ends)
        #: For each way in which an item can join a pattern, whether it starts a later step.
        self.ways = [True, False] if not one_a_step and any(ties) else [True]

    def singles(self) -> Relation:
        """The columns pattern and count, for each item. The levels start again from here."""
        self._free(self._ends)
        self._ends = list(self._first)
        return self._summed([self._counts(each) for each in self._ends], ["pattern"])

    def pairs(self, items: Level, floor: int) -> Table:
        """The pairs of some items that could reach a count: a, b, whether b `is_later`, and the `most` that it has."""
        runner, found = self.runner, []
        spare = self._long if self._long < floor else 0
        parts = [each for each in self._ends if not (spare and each.part.long)]
        if items.rows < _FEW_ITEMS * self._items:
            wanted = f"pattern in (select id from {items})"
            parts = [replace(each, table=runner.filter(each.table, wanted)) for each in parts]
        for is_later in self.ways:
            columns = {"a": "a", "b": "b", "is_later": str(int(is_later)), "most": f"count + {spare}"}
            found.append(runner.select(self._pair_counts(parts, is_later, floor - spare), columns))
        return runner.keep(runner.union(found))

    def count(self, candidates: Level, floors: Counts, *, is_last: bool = False) -> Level:
        """The candidates that reach their group's floor, with their counts.

        A few long entities cannot make a pattern frequent, so they are only asked about those that nearly are.
        """
        runner, counts = self.runner, list[Relation]()
        for number, earlier in enumerate(self._ends):
            asked = self._reaching(candidates, counts, floors, self._long) if earlier.part.long else candidates
            ends = self._extended(earlier, asked)
            self._ends[number] = replace(earlier, table=ends if is_last else runner.keep(ends))
            counts.append(runner.keep(self._counts(self._ends[number])))
            self._free([earlier])
        return self._reaching(candidates, counts, floors, 0)

    def peek(self, candidates: Level, floors: Counts) -> Level:
        """The same for some candidates, without going on to their level."""
        counts = [self._counts(replace(each, table=self._extended(each, candidates))) for each in self._ends]
        return self._reaching(candidates, counts, floors, 0)

    def _reaching(self, candidates: Level, counts: Sequence[Relation], floors: Counts, spare: int) -> Level:
        given = {"level": candidates, "counts": self._summed(counts, ["pattern"]), "floors": floors, "spare": spare}
        return candidates.within(self.runner.table("counting/sequences/reaching", **given))

    def holders(self) -> Relation:
        """The columns entity and pattern, for the level that was last counted. A row may repeat."""
        columns = {"entity": "entity", "pattern": "pattern"}
        return self.runner.union([self.runner.select(each.table, columns) for each in self._ends])

    def close(self) -> None:
        self._free(self._ends)
        self.runner.drop(each.table for each in self._first)

    def _free(self, ends: Sequence[_Ends]) -> None:
        self.runner.drop(each.table for each in ends if each not in self._first)

    def _of_items(self, part: Part) -> _Ends:
        runner, clock = self.runner, self._clock
        table = runner.table("counting/sequences/marked", ends=part.events, clock=clock, of_items=True)
        if not clock.is_bounded:
            return _Ends(table, part, 0)
        [wait] = runner.one("counting/sequences/mean_wait", ends=table, clock=clock)
        return _Ends(table, part, 1 if clock.adjacent else min(2 ** int(2 * (wait or 1)).bit_length(), _LONGEST_BLOCK))

    def _counts(self, ends: _Ends) -> Relation:
        return self.runner.step("counting/sequences/count", ends=ends.table, clock=self._clock)

    def _summed(self, counts: Sequence[Relation], keys: list[str], floor: int = 1) -> Relation:
        if len(counts) == 1:
            return counts[0]
        return self.runner.step("counting/sequences/summed", counts=self.runner.union(counts), keys=keys, floor=floor)

    def _pair_counts(self, parts: list[_Ends], is_later: bool, floor: int) -> Relation:
        """Pairs are counted in an array. If they must share its cells, those in a frequent cell are counted again."""
        runner, items = self.runner, self._items
        cells, own_floor = min(items * items, _MOST_CELLS), floor if len(parts) == 1 else 1
        pairs = []
        for each in parts:
            how = {"clock": self._clock, "is_later": is_later, "block": each.block * is_later, "ends": each.table}
            heads = runner.step("counting/sequences/heads", links=None, by_candidate=False, **how)
            pairs.append(runner.step("counting/sequences/pairs", heads=heads, items=items, cells=cells, **how))
        hints = Hints(dense_keys=cells if cells < 8 * max(each.part.lines for each in parts) else 0)
        in_cells = [runner.table("counting/sequences/cells", hints, pairs=each, floor=own_floor) for each in pairs]
        frequent = self._summed(in_cells, ["cell"], floor)
        if cells == items * items:
            return runner.select(frequent, {"a": f"cell // {items}", "b": f"cell % {items}", "count": "count"})
        how = {"frequent": lookup(runner, runner.keep(frequent), "cell", below=cells), "baskets": {"weighted": False}}
        sifted = [runner.table("counting/pairs/sifted", occurrences=each, floor=own_floor, **how) for each in pairs]
        return self._summed(sifted, ["a", "b"], floor)

    def _extended(self, earlier: _Ends, candidates: Level) -> Relation:
        """An entity joins the patterns that it holds. A long one holds nearly all, so it takes the candidates."""
        runner, clock, by_candidate, codes = self.runner, self._clock, bool(earlier.part.long), 2 * self._items
        keyed = runner.select(
            candidates.relation, {"id": "id", "key": f"cast(head as bigint) * {codes} + {candidates.last}"}
        )
        wanted = None if by_candidate else lookup(runner, keyed, "key", "id", below=2**62)
        found = []
        for is_later in self.ways:
            how = {
                "clock": clock,
                "is_later": is_later,
                "block": earlier.block * is_later,
                "by_candidate": by_candidate,
            }
            links = {
                side: runner.step("counting/sequences/links", level=candidates, side=side, **how)
                for side in ("head", "tail")
            }
            heads = runner.step("counting/sequences/heads", ends=earlier.table, links=links["head"], **how)
            tails = runner.step("counting/sequences/tails", ends=earlier.table, links=links["tail"])
            ends = runner.step(
                "counting/sequences/extend", heads=heads, tails=tails, candidates=wanted, codes=codes, **how
            )
            is_marked = is_later and not clock.is_bounded
            found.append(
                ends if is_marked else runner.step("counting/sequences/marked", ends=ends, clock=clock, of_items=False)
            )
        return runner.union(found)
