"""Gathers steps to be printed, in place of running them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import sqlglot
from sqlglot import exp

from sqlmine.db.dialects import Dialect
from sqlmine.db.planner import Planner
from sqlmine.db.steps import Step, Table
from sqlmine.db.translation import Spelling, translate

_LOWER_CASE = re.compile(r"[a-z_][a-z0-9_]*")


@dataclass(frozen=True)
class Input:
    """A table that the user named, as they typed it."""

    typed: str


@dataclass(frozen=True)
class Own:
    """A step, by the name that a reader sees."""

    name: str
    is_table: bool = False


def _is_not(node: exp.Not) -> exp.Expr | None:
    """sqlglot would write NOT x IS NULL."""
    test = node.this
    return exp.Is(this=test.this, expression=test.expression, negate=True) if isinstance(test, exp.Is) else None


class Draft(Planner):
    """`tables` has the step of each table, in order.

    Until the SQL is laid out, each step and the user's own SQL have a stand-in, which no text of the user's can hold.
    """

    def __init__(self, dialect: Dialect) -> None:
        super().__init__(dialect.family, self._translated)
        self.dialect = dialect
        self.tables: dict[Table, Step] = {}
        self._meanings: dict[str, Input | Own | str] = {}

    def inline(self, name: str, template: str, /, **parameters: Any) -> Step:
        """A step that stands in the WITH clause of each statement that reads it."""
        return self.called(name, self.step(template, **parameters))

    def table(self, name: str, template: str, /, **parameters: Any) -> Table:
        return self.keep(name, self.step(template, **parameters))

    def called(self, name: str, step: Step) -> Step:
        self._meanings[step.name] = Own(name)
        return step

    def keep(self, name: str, step: Step) -> Table:
        table = Table(self.stand_in(Own(name, is_table=True)), 0)
        self._steps[table.name], self.tables[table] = table, step
        return table

    def stand_in(self, meaning: Input | Own | str) -> str:
        """A name for a table, or for SQL that is printed as it is."""
        self._meanings[name := self.name("part")] = meaning
        return name

    def meaning(self, table: Table) -> Own:
        own = self._meanings[table.name]
        assert isinstance(own, Own)
        return own

    def finished(self, sql: str, spell: Callable[[Input | Own | str], str]) -> str:
        """`spell` gives the final text of each stand-in's meaning, and of the SQL between them."""
        parts = re.split(rf"({self._prefix}\w+)", sql)
        return "".join(spell(self._meanings.get(part, part)) for part in parts)

    def quoted(self, *parts: str) -> str:
        """A name, with those that qualify it."""
        names = (self._folded(exp.to_identifier(part, quoted=True)) for part in parts)
        return ".".join(name.sql(self.dialect.name) for name in names)

    def _folded(self, name: exp.Identifier) -> exp.Identifier:
        """A name in lower case means what it would without quotes, so Snowflake gets it in upper case."""
        if name.quoted and _LOWER_CASE.fullmatch(name.name):
            rules = sqlglot.Dialect.get_or_raise(self.dialect.name)
            return exp.to_identifier(rules.normalize_identifier(exp.to_identifier(name.name)).name, quoted=True)
        return name

    def _translated(self, sql: str) -> str:
        functions = self.dialect.functions

        def laid_out(node: exp.Literal | exp.Identifier) -> exp.Expr:
            """Indenting must not change a text of several lines."""
            own = functions.get(type(node))
            spelled = (own(node) if callable(own) else None) or node
            assert isinstance(spelled, exp.Expr)
            spelled = self._folded(spelled) if isinstance(spelled, exp.Identifier) else spelled
            if "\n" not in (text := spelled.sql(self.dialect.name)):
                return spelled
            return exp.to_identifier(self.stand_in(text))

        def row_of_constants(node: exp.Select) -> exp.Expr | None:
            own = functions.get(exp.Select)
            if callable(own):
                own(node)
            return None if node.args.get("from_") else exp.var(node.sql(self.dialect.name))

        more: dict[type[exp.Expr] | str, Spelling] = {exp.Literal: laid_out, exp.Identifier: laid_out}
        more |= {exp.Select: row_of_constants, exp.Not: _is_not}
        return translate(sql, self.dialect.name, {**functions, **more}, self.dialect.family)
