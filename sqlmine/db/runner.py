"""Executes steps on an engine."""

from collections.abc import Callable, Iterable
from typing import Any

from sqlmine.db.engine import Column, Engine, Hints
from sqlmine.db.planner import Planner
from sqlmine.db.steps import Relation, Step, Table

_NO_HINTS = Hints()
_ROW_GROUP, _MOST_LANES = 122_880, 8


def _ignore(_: str) -> None:
    pass


class Runner(Planner):
    """`progress` is told what the run is doing, `trace` prints a line, and `notes` gathers the summary's lines."""

    def __init__(
        self, engine: Engine, progress: Callable[[str], None] = _ignore, trace: Callable[[str], None] = _ignore
    ) -> None:
        super().__init__(engine.name, engine.translate)
        self.engine, self.progress, self.trace = engine, progress, trace
        self.notes: list[str] = []

    def sql(self, relation: Relation) -> str:
        """A SELECT of the relation that the engine can run as it stands."""
        return relation.sql(self.engine.inlined) if isinstance(relation, Step) else f"select * from {relation}"

    def keep(self, relation: Relation, where: str | None = None, hints: Hints = _NO_HINTS) -> Table:
        """Compute a relation once, for several uses."""
        if isinstance(relation, Table) and not where:
            return relation
        step = relation if isinstance(relation, Step) and not where else self.filter(relation, where)
        name = self.name(self._what(step.name))
        table = self._steps[name] = Table(name, self.engine.create_table(name, self.sql(step), step.purpose, hints))
        return table

    def table(self, template: str, hints: Hints = _NO_HINTS, /, **parameters: Any) -> Table:
        return self.keep(self.step(template, **parameters), hints=hints)

    def fetch(self, template: str, /, **parameters: Any) -> list[tuple[Any, ...]]:
        return self.engine.fetch(self.sql(self.step(template, **parameters)))

    def one(self, template: str, /, **parameters: Any) -> tuple[Any, ...]:
        return self.fetch(template, **parameters)[0]

    def aggregate(self, relation: Relation, *aggregates: str) -> tuple[Any, ...]:
        return self.one("db/aggregate", relation=relation, aggregates=aggregates)

    def columns(self, relation: Relation) -> list[Column]:
        return self.engine.columns(
            f"({self.sql(relation)}) as described" if isinstance(relation, Step) else str(relation)
        )

    def count(self, relation: Relation, up_to: int | None = None) -> int:
        if isinstance(relation, Table):
            return relation.rows
        return int(self.one("db/count", relation=relation, up_to=up_to)[0])

    def spread(self, relation: Relation, key: str, rows: int, fewest: int = 4096, *, to_join: bool = False) -> Relation:
        """The same rows, for a step that does much work on each of them. `key` is a whole number from 0 up.

        DuckDB gives a thread a whole row group, so a small table has one. But the parts of a union run side by side.
        It expects a fifth of the rows in each part. To stay the side of a join that is not hashed takes six parts.
        """
        threads = min(self.engine.capacity.threads, _MOST_LANES)
        if threads == 1 or not fewest <= rows < 2 * threads * _ROW_GROUP:
            return relation
        return self.step("db/lanes", relation=relation, key=key, lanes=max(threads, 6) if to_join else threads)

    def drop(self, relations: Iterable[Relation | None]) -> None:
        for relation in relations:
            if isinstance(relation, Table):
                self.engine.drop(relation.name)
