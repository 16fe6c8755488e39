"""Makes steps of templates. A runner executes them, and a draft prints them."""

import re
import secrets
from collections.abc import Callable, Sequence
from typing import Any

from sqlmine.db import templates
from sqlmine.db.steps import Relation, Step, Table

_HEADING = re.compile(r"(?:\s*--.*\n)*")


class Planner:
    """`engine` chooses the templates and spellings that are an engine's own, and `translate` gives its dialect."""

    def __init__(self, engine: str, translate: Callable[[str], str]) -> None:
        self._engine, self._translate = engine, translate
        self.spell = templates.Spell(engine)
        self._prefix = f"sqlmine_{secrets.token_hex(3)}_"
        self._names = 0
        self._steps: dict[str, Step | Table] = {}

    def name(self, what: str) -> str:
        self._names += 1
        return f"{self._prefix}{self._names}_{what.rpartition('/')[2]}"

    def _what(self, name: str) -> str:
        return name.removeprefix(self._prefix).partition("_")[2]

    def step(self, template: str, /, **parameters: Any) -> Step:
        """The template's SELECT in the engine's dialect. Nothing is executed."""
        text = templates.render(template, self._engine, **parameters)
        heading = text[: len(text) - len(_HEADING.sub("", text, count=1))]
        select = self._translate(text[len(heading) :].strip())
        names = dict.fromkeys(re.findall(rf"{self._prefix}\w+", select))
        inputs = tuple(self._steps[name] for name in names if name in self._steps)
        step = Step(self.name(template), heading.replace("-- ", "").strip(), select, inputs)
        self._steps[step.name] = step
        return step

    def macro(self, template: str, name: str, /, **arguments: Any) -> str:
        """An expression to pass to a step."""
        return templates.macro(template, name, self._engine, **arguments)

    def filter(self, relation: Relation, where: str | None) -> Step:
        return self.step("db/rows", relation=relation, where=where)

    def select(self, relation: Relation, columns: dict[str, str]) -> Step:
        """`columns` has the expression for each name."""
        return self.step("db/columns", relation=relation, columns=columns)

    def union(self, relations: Sequence[Relation]) -> Relation:
        return relations[0] if len(relations) == 1 else self.step("db/union", relations=relations)
