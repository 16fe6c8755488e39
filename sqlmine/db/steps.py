"""A step is a value: a name, a SELECT and the steps that it reads. A runner executes it, and it can be printed too."""

import re
from dataclasses import dataclass
from functools import cached_property
from textwrap import indent

_OWN_WITH = re.compile(r"(?:\s|--.*\n|/\*.*?\*/)*with\s", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    """A step that was computed and kept. In a template it stands for its name."""

    name: str
    rows: int

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, eq=False)
class Step:
    """In a template it stands for its name. Unless it is kept as a table, each step that reads it computes it anew."""

    name: str
    purpose: str
    select: str
    inputs: tuple["Step | Table", ...] = ()

    def __str__(self) -> str:
        return self.name

    def sql(self, inline: str = "") -> str:
        """The SELECT, with a WITH clause for the steps behind it that are not tables. `inline` is said of each."""
        behind = [f"{comment(step.purpose)}{step} as {inline}(\n{step.select}\n)" for step in self.behind]
        if not behind:
            return self.select
        own = _OWN_WITH.match(self.select)
        rest = f",\n\n{self.select[own.end() :]}" if own else f"\n\n{self.select}"
        return "with\n" + ",\n\n".join(behind) + rest

    @cached_property
    def behind(self) -> list["Step"]:
        """The steps that it reads, however indirectly, and that are not tables. Each follows those that it reads."""
        steps = (each for each in self.inputs if isinstance(each, Step))
        return list(dict.fromkeys(earlier for step in steps for earlier in [*step.behind, step]))


#: Anything that may stand after FROM. Text is the name of a table or view in the database.
Relation = Table | Step | str


def comment(text: str) -> str:
    return indent("\n".join(re.split(r"[\r\n]+", text.strip())), "-- ") + "\n" if text else ""
