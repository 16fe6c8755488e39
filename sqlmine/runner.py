"""Runs templates as steps: renders, translates, names and drops them."""

import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlmine import templates
from sqlmine.engines.base import Column, Engine, Hints

_HEADING = re.compile(r"(?:--.*\n)*")
_NO_HINTS = Hints()


@dataclass(frozen=True)
class Table:
    """A scratch table. In a template it stands for its name, as a view's name does."""

    name: str
    rows: int

    def __str__(self) -> str:
        return self.name


Relation = Table | str


class Runner:
    """`notes` gathers sentences for the summary. `shared` holds the parameters that every template may use:

    - keys, by: the names of a line's basket columns and group columns;
    - absent: whether ids stand for absent items too;
    - seed: which keys the items draw.
    """

    def __init__(self, engine: Engine, progress: Callable[[str], None] = lambda _: None) -> None:
        self.engine = engine
        self.progress = progress
        self.shared: dict[str, Any] = {"keys": [], "by": [], "absent": False, "seed": 0}
        self.notes: list[str] = []
        #: DuckDB numbers a column whose name differs from another's only in case. For each, the name as written.
        self.written_names: dict[str, str] = {}
        #: For each second table, what makes the script check it. They are called only if a script was asked for.
        self.pending_checks: list[Callable[[], None]] = []
        self._run = secrets.token_hex(3)
        self._steps = 0

    def name(self, what: str) -> str:
        self._steps += 1
        return f"sqlmine_{self._run}_{self._steps}_{what.rpartition('/')[2]}"

    def select(self, template: str, /, **parameters: Any) -> tuple[str, str]:
        """The template's SELECT in the engine's dialect, and the comment that heads it.

        An engine overrides a template with one of the same path under sql/engines/<name>/.
        """
        override = f"engines/{self.engine.name}/{template}"
        sql = templates.render(override if templates.exists(override) else template, **self.shared | parameters)
        heading = sql[: len(sql) - len(_HEADING.sub("", sql, count=1))]
        return self.engine.translate(sql[len(heading) :].strip()), heading.replace("-- ", "").strip()

    def table(self, template: str, /, hints: Hints = _NO_HINTS, **parameters: Any) -> Table:
        name = self.name(template)
        return Table(name, self.engine.create_table(name, *self.select(template, **parameters), hints))

    def view(self, template: str, /, **parameters: Any) -> str:
        name = self.name(template)
        self.engine.create_view(name, *self.select(template, **parameters))
        return name

    def fetch(self, template: str, /, **parameters: Any) -> list[tuple[Any, ...]]:
        return self.engine.fetch(self.select(template, **parameters)[0])

    def one(self, template: str, /, **parameters: Any) -> tuple[Any, ...]:
        return self.fetch(template, **parameters)[0]

    def aggregate(self, relation: Relation, *aggregates: str) -> tuple[Any, ...]:
        return self.one("common/aggregate", relation=relation, aggregates=aggregates)

    def columns(self, relation: Relation) -> list[Column]:
        return self.engine.columns(str(relation))

    def count(self, relation: Relation, up_to: int | None = None) -> int:
        if isinstance(relation, Table):
            return relation.rows
        return int(self.one("common/count", relation=relation, up_to=up_to)[0])

    def keep(self, relation: Relation, where: str | None = None) -> Table:
        """Compute a view once, for several uses."""
        return self.table("common/rows", relation=relation, where=where)

    def filter(self, relation: Relation, where: str) -> str:
        return self.view("common/rows", relation=relation, where=where)

    def lookup(self, relation: Relation, key: str, *columns: str, below: int) -> str:
        """A small table's rows with a key, which is at least 0 and less than `below`, as the side of a join to hash."""
        return self.view("common/lookup", relation=relation, key=key, columns=columns, below=below)

    def union(self, relations: Sequence[Relation]) -> Relation:
        return relations[0] if len(relations) == 1 else self.view("common/union", relations=relations)

    def drop(self, relations: Iterable[Relation | None]) -> None:
        for relation in relations:
            if isinstance(relation, Table):
                self.engine.drop(relation.name)
