"""Respells the condition of --having, still in DuckDB's dialect, so that it means the same on every engine."""

import re

from sqlglot import exp

from sqlmine.db.templates import macro
from sqlmine.db.translation import Spellings, fill, translate

_INFINITY = "cast('Infinity' as double)"


def portable(condition: exp.Expr) -> str:
    """`condition` has each measure cast to a double."""
    return translate(condition.sql("duckdb", comments=False), "duckdb", _SPELLINGS)


def _ratio(_: exp.Expr) -> str:
    """Divide as the measures do, so that zero over zero passes no threshold."""
    return macro("search/macros", "ratio", part="{this}", whole="{expression}")


def _ln(number: str) -> str:
    return f"case when {number} > 0 then ln({number}) when {number} = 0 then -{_INFINITY} end"


def _log(node: exp.Log) -> str:
    """Rounded, so that a power of the base has a whole logarithm."""
    base, number = ("{this}", "{expression}") if node.expression else ("10", "{this}")
    return f"round({_ln(number)} / ln(cast({base} as double)), 13)"


def _is_double(node: exp.Expr) -> bool:
    is_truth = isinstance(node.unnest(), exp.Predicate | exp.Connector | exp.Not)
    return not is_truth and any(each.is_type("double") for each in node.find_all(exp.Cast))


def _cast(node: exp.Cast) -> str | None:
    """To the nearest whole number, and a half to the even one. Spark would cut the fraction off."""
    if not (node.is_type(*exp.DataType.INTEGER_TYPES) and _is_double(node.this)):
        return None
    nearest = "case when abs({this} - round({this}, 0)) = 0.5 then 2 * round({this} * 0.5, 0) else round({this}, 0) end"
    return f"{'try_' * isinstance(node, exp.TryCast)}cast({nearest} as {node.to.sql('duckdb')})"


def _member(node: exp.Bracket) -> str | None:
    """A negative place counts from the end."""
    if not (back := re.search(r"\[(?:-(\d+)|0)]$", node.sql("duckdb"))):
        return None
    places = int(back[1] or 0)
    return f"case when len({{this}}) >= {places} then {{this}}[len({{this}}) + 1 - {places}] end"


def _like(node: exp.Like | exp.ILike) -> exp.Expr | None:
    """Unless ESCAPE says so, a backslash stands for itself."""
    if isinstance(node.parent, exp.Escape) or not (node.expression.is_string and "\\" in node.expression.name):
        return None
    like = node.copy()
    like.set("expression", exp.Literal.string(node.expression.name.replace("\\", "\\\\")))
    return exp.Escape(this=like, expression=exp.Literal.string("\\"))


def _in_list(node: exp.In) -> exp.Expr | None:
    items = node.args.get("field")
    return fill("list_contains({items}, {item})", "duckdb", items=items, item=node.this) if items else None


_WHOLE_MATCH = "regexp_matches({this}, ('^(?:' || {expression} || ')$'))"
_SPELLINGS: Spellings = {
    "isfinite": f"abs({{0}}) < {_INFINITY}",
    exp.Bracket: _member,
    exp.Cast: _cast,
    exp.Div: _ratio,
    exp.ILike: _like,
    exp.In: _in_list,
    exp.IntDiv: lambda node: _ratio(node) if _is_double(node) else None,
    exp.IsInf: f"abs({{this}}) = {_INFINITY}",
    exp.Like: _like,
    exp.Ln: _ln("{this}"),
    exp.Log: _log,
    exp.RegexpFullMatch: _WHOLE_MATCH,
    exp.Round: lambda node: None if node.args.get("decimals") else "round({this}, 0)",  # else PostgreSQL rounds to even
    exp.SimilarTo: _WHOLE_MATCH,
    exp.Sqrt: "case when {this} >= 0 then sqrt({this}) end",
    exp.TryCast: _cast,
}
