"""Makes steps of templates, and executes them on an engine."""

import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from sqlmine.db import templates
from sqlmine.db.engine import Column, Engine, Hints
from sqlmine.db.steps import Relation, Step, Table

_HEADING = re.compile(r"(?:\s*--.*\n)*")
_NO_HINTS = Hints()
_ROW_GROUP, _MOST_LANES = 122_880, 8


def _ignore(_: str) -> None:
    pass


class Runner:
    """`progress` is told what the run is doing, `trace` prints a line, and `notes` gathers the summary's lines."""

    def __init__(
        self, engine: Engine, progress: Callable[[str], None] = _ignore, trace: Callable[[str], None] = _ignore
    ) -> None:
        self.engine, self.progress, self.trace = engine, progress, trace
        self.notes: list[str] = []
        self.spell = templates.Spell(engine.name)
        self._prefix = f"sqlmine_{secrets.token_hex(3)}_"
        self._names = 0
        self._steps: dict[str, Step | Table] = {}

    def name(self, what: str) -> str:
        self._names += 1
        return f"{self._prefix}{self._names}_{what.rpartition('/')[2]}"

    def step(self, template: str, /, **parameters: Any) -> Step:
        """The template's SELECT in the engine's dialect. Nothing is executed."""
        text = templates.render(template, self.engine.name, **parameters)
        heading = text[: len(text) - len(_HEADING.sub("", text, count=1))]
        select = self.engine.translate(text[len(heading) :].strip())
        names = dict.fromkeys(re.findall(rf"{self._prefix}\w+", select))
        inputs = tuple(self._steps[name] for name in names if name in self._steps)
        step = Step(self.name(template), heading.replace("-- ", "").strip(), select, inputs)
        self._steps[step.name] = step
        return step

    def macro(self, template: str, name: str, /, **arguments: Any) -> str:
        """An expression to pass to a step."""
        return templates.macro(template, name, self.engine.name, **arguments)

    def sql(self, relation: Relation) -> str:
        """A SELECT of the relation that the engine can run as it stands."""
        return relation.sql(self.engine.inlined) if isinstance(relation, Step) else f"select * from {relation}"

    def keep(self, relation: Relation, where: str | None = None, hints: Hints = _NO_HINTS) -> Table:
        """Compute a relation once, for several uses."""
        if isinstance(relation, Table) and not where:
            return relation
        step = relation if isinstance(relation, Step) and not where else self.filter(relation, where)
        name = self.name(step.name.removeprefix(self._prefix).partition("_")[2])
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

    def filter(self, relation: Relation, where: str | None) -> Step:
        return self.step("db/rows", relation=relation, where=where)

    def select(self, relation: Relation, columns: dict[str, str]) -> Step:
        """`columns` has the expression for each name."""
        return self.step("db/columns", relation=relation, columns=columns)

    def union(self, relations: Sequence[Relation]) -> Relation:
        return relations[0] if len(relations) == 1 else self.step("db/union", relations=relations)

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
