"""Carries SQL from DuckDB's dialect to another: sqlglot does most, and a table of spellings mends the rest."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import sqlglot
from sqlglot import exp

from sqlmine.db.templates import OWN_SPELLING, own_spelling
from sqlmine.model.errors import InputError

#: A snippet (see `fill`), or a function of the node that gives a snippet, a new node, or None to leave it.
Spelling = str | Callable[[Any], exp.Expr | str | None]
#: By sqlglot's class of a node, or by the lower-case name of a function that sqlglot does not know.
Spellings = Mapping[type[exp.Expr] | str, Spelling]

_HOLE = "sqlmine_hole_"
_OPERATORS = (exp.Binary, exp.Unary, exp.Predicate, exp.Bracket, exp.AtTimeZone)


def casts_to_double(node: exp.Expr) -> bool:
    return any(each.is_type("double") for each in node.find_all(exp.Cast))


def translate(sql: str, dialect: str, spellings: Spellings, engine: str = "") -> str:
    """Spellings apply bottom-up: each sees its node's parts already respelled, and what it gives is final.

    `engine` is given if the dialect has the macros of another.
    """
    tree: exp.Expr = sqlglot.parse_one(sql, read="duckdb")
    for node in reversed(list(tree.dfs())):
        spelling = (
            _of_function(node, engine or dialect, spellings)
            if isinstance(node, exp.Anonymous)
            else spellings.get(type(node))
        )
        new = spelling(node) if callable(spelling) else spelling
        if isinstance(new, str):
            new = fill(new, dialect, **_parts(node))
        if node is tree:
            tree = new or node
        elif new and new is not node:
            node.replace(_enclosed(new, node.parent))
    try:
        return tree.sql(dialect, pretty=True, copy=False, unsupported_level=sqlglot.ErrorLevel.RAISE)
    except sqlglot.UnsupportedError as error:
        raise unspellable(str(error).partition("\n")[0], dialect) from None


def unspellable(what: str, dialect: str) -> InputError:
    return InputError(f"sqlmine has no spelling for this on {dialect}: {what}")


def lambda_parameter(node: exp.ArrayFilter | exp.Transform, dialect: str) -> str:
    if len(node.expression.expressions) > 1:
        raise unspellable("a lambda with two parameters", dialect)
    return str(node.expression.expressions[0].sql(dialect))


def _of_function(node: exp.Anonymous, dialect: str, spellings: Spellings) -> Spelling | None:
    """sqlglot would pass a function that it does not know through as it is."""
    name = node.name.lower()
    if name.startswith(OWN_SPELLING) and (own := own_spelling(dialect, name.removeprefix(OWN_SPELLING))):
        return str(own(*(f"{{{place}}}" for place in range(len(node.expressions))))).strip()
    if name not in spellings and dialect != "duckdb":
        raise unspellable(f"{name}()", dialect)
    return spellings.get(name)


def fill(snippet: str, dialect: str, /, **parts: Any) -> exp.Expr:
    """A node from SQL in `dialect`, with a copy of a part (a node, or a list of them) in place of each `{name}`.

    As a spelling, a snippet has its node's arguments as parts, such as `{this}`, `{expression}` and `{expressions}`.
    `{0}`, `{1}` and so on are the members of `{expressions}`: for an unknown function, its arguments.
    """
    tree = exp.Paren(this=_parse(snippet, dialect).copy())
    for hole in [column for column in tree.find_all(exp.Column) if column.name.startswith(_HOLE)]:
        part = parts[hole.name.removeprefix(_HOLE)]
        copies = [_enclosed(each.copy(), hole.parent) for each in (part if isinstance(part, list) else [part])]
        hole.replace(copies if isinstance(part, list) and hole.index is not None else copies[0])
    filled: exp.Expr = tree.this.pop()
    return filled


@cache
def _parse(snippet: str, dialect: str) -> exp.Expr:
    return sqlglot.parse_one(re.sub(r"\{(\w+)\}", rf"{_HOLE}\1", snippet), read=dialect)


def _parts(node: exp.Expr) -> dict[str, Any]:
    return {**node.args, **{str(place): each for place, each in enumerate(node.expressions)}}


def _enclosed(node: exp.Expr, parent: exp.Expr | None) -> exp.Expr:
    """sqlglot writes a tree without regard to precedence, so an operator under another needs its own parentheses."""
    nested = all(isinstance(each, _OPERATORS) and not isinstance(each, exp.Paren) for each in (node, parent))
    return exp.Paren(this=node) if nested else node
