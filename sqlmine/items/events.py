"""Turns a log into numbered entities, items and positions, for mining sequences."""

import math
from dataclasses import dataclass
from functools import cached_property

from sqlmine.db.steps import Relation, Table
from sqlmine.items.baskets import Coding, lowest_of
from sqlmine.items.dictionary import Dictionary
from sqlmine.items.times import Clock
from sqlmine.model.errors import LimitError

MOST_LINES_OF_AN_ENTITY = 10_000_000
#: An entity is long from so many lines, and so many times the mean. It holds nearly every pattern, in very many ways.
_LONG, _TIMES_THE_MEAN = 2000, 30
_BYTES_A_LINE = 160  # while a slice is joined with itself


@dataclass(frozen=True)
class Part:
    """Some entities' `events`; see sql/items/events/placed.sql. If they are few and long, `long` is their number."""

    events: Relation
    lines: int
    long: int = 0


class Log:
    """`items` has id, grp, name and the flags of the coding. `groups` has grp, total and min_count."""

    def __init__(self, dictionary: Dictionary, coding: Coding, clock: Clock) -> None:
        self.runner = runner = dictionary.runner
        self.dictionary, self.coding, self.clock = dictionary, coding, clock
        runner.progress("Reading events")
        self.entities = runner.table("items/events/entities", lines=dictionary.lines)
        self.groups = runner.table("items/events/groups", entities=self.entities, coding=coding)
        self.items = runner.table("items/events/items", nodes=dictionary.nodes, groups=self.groups, coding=coding)
        self._codes = runner.table("items/codes", nodes=self.items, members=dictionary.members, every_item=None)

    @cached_property
    def min_counts(self) -> dict[int, int]:
        """By group."""
        columns = {"grp": "grp", "min_count": "min_count"}
        return dict(self.runner.fetch("db/columns", relation=self.groups, columns=columns)) or {
            0: lowest_of(self.coding.min_count)
        }

    @cached_property
    def conflicts(self) -> Table | None:
        """The ids a < b that a taxonomy keeps out of one step."""
        taxonomy = self.dictionary.taxonomy
        return (
            self.runner.table("items/conflicts", items=self.items, conflicts=taxonomy.conflicts) if taxonomy else None
        )

    def asked_entities(self) -> Relation:
        """Those that could hold a pattern with an item of each flag."""
        entities, known = self.entities, {"lines": self.dictionary.lines, "codes": self._codes, "items": self.items}
        for flag in self.coding.flags:
            entities = self.runner.table("items/events/asked", entities=entities, flag=flag, **known)
        return entities

    def parts(self, entities: Relation) -> list[Part]:
        """In as many slices as memory needs, and then the long entities."""
        runner, members = self.runner, self.dictionary.members
        nodes = runner.one("items/events/most_nodes", members=members)[0] or 1 if members else 1
        cutoff = max(_LONG, _TIMES_THE_MEAN * self.dictionary.line_count // max(self.entities.rows, 1))
        sizes = [
            "sum(lines)",
            f"sum(case when lines > {cutoff} then lines end)",
            f"count(case when lines > {cutoff} then 1 end)",
            "max(lines)",
        ]
        lines, long_lines, long, longest = (int(each or 0) for each in runner.aggregate(entities, *sizes))
        if longest > MOST_LINES_OF_AN_ENTITY:
            raise LimitError(
                f"One entity has {longest:,} lines, and the limit is {MOST_LINES_OF_AN_ENTITY:,}. Check --entity."
            )
        slices = _slices((lines - long_lines) * nodes, runner.engine.capacity.memory)

        def events(condition: str, most_lines: int) -> Relation:
            known = {"lines": self.dictionary.lines, "codes": self._codes, "clock": self.clock, "most_nodes": nodes}
            types = {"positions": _type_for(most_lines * nodes), "ids": _type_for(self.items.rows)}
            return runner.step("items/events/placed", entities=runner.filter(entities, condition), **known, **types)

        conditions = [
            f"lines <= {cutoff}" + f" and entity % {slices} = {number}" * (slices > 1) for number in range(slices)
        ]
        parts = [Part(events(each, min(cutoff, longest)), (lines - long_lines) // slices) for each in conditions]
        return parts + ([Part(events(f"lines > {cutoff}", longest), long_lines, long)] if long else [])


def _slices(lines: int, memory: int) -> int:
    return math.ceil(lines * _BYTES_A_LINE / memory) or 1


def _type_for(highest: int) -> str:
    """Narrow numbers keep the joins small. One more than the highest must fit too."""
    return "smallint" if highest < 2**15 - 2 else "integer"
