"""What sqlglot does not carry from DuckDB to Spark SQL. Each spelling holds with ANSI mode on or off."""

import re
from typing import Any

from sqlglot import exp

from sqlmine.engines.translation import Spellings, fill

_SPACES = " \xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"

# Java writes 1.0E7 and 1.0E-4, where DuckDB has no exponent from 0.0001 to below 1e+16.
_DOUBLE_AS_TEXT = r"""
case
    when abs({this}) >= 1e-4 and abs({this}) < 1e16
        then regexp_replace(cast(cast({this} as decimal(38, 21)) as string), '([.][0-9]+?)0*$', '$1')
    when abs({this}) = cast('Infinity' as double) then if({this} > 0, 'inf', '-inf')
    else regexp_replace(
        regexp_replace(regexp_replace(cast({this} as string), '([.]0)?E', 'e+'), '[+]-', '-'), 'e-([0-9])$', 'e-0$1'
    )
end
"""
# A date, or a time without a zone, counts as UTC and not as the session's zone.
_MICROSECONDS = """
unix_micros(case typeof({0})
    when 'timestamp' then cast({0} as timestamp)
    else cast(cast(cast({0} as timestamp_ntz) as string) || 'Z' as timestamp)
end)
"""


def _sql(snippet: str, /, **parts: Any) -> exp.Expr:
    return fill(snippet, "spark", **parts)


def _element(node: exp.Bracket) -> exp.Expr | str:
    """Lists count from 1, and give NULL past their end."""
    [index] = node.expressions
    if not isinstance(index, exp.Slice):
        return "try_element_at({this}, cast({0} as int))"
    snippet = "slice({items}, {first}, greatest({last} - {first} + 1, 0))"
    return _sql(snippet, items=node.this, first=index.this, last=index.expression)


def _ordered_list(node: exp.ArrayAgg | exp.Filter) -> exp.Expr | None:
    """sqlglot drops the order of array_agg. Here the list is sorted afterwards, which serves for ascending keys."""
    aggregate = node.this if isinstance(node, exp.Filter) else node
    if isinstance(node.parent, exp.Filter) or not isinstance(order := aggregate.this, exp.Order):
        return None
    if any(key.args.get("desc") for key in order.expressions):
        raise NotImplementedError("array_agg in descending order has no spelling for Spark")
    keys = [key.this for key in order.expressions]
    only = " filter (where {condition})" * isinstance(node, exp.Filter)
    parts = {"keys": keys, "value": order.this, "condition": node.expression and node.expression.this}
    if keys == [order.this]:
        return _sql(f"sort_array(collect_list({{value}}){only})", **parts)
    pairs = f"collect_list(named_struct('keys', struct({{keys}}), 'value', {{value}})){only}"
    return _sql(f"transform(sort_array({pairs}), pair -> pair.value)", **parts)


def _filter(node: exp.ArrayFilter) -> str | None:
    """Spark counts places from 0, and has a function for the one filter that needs them."""
    if len(node.expression.expressions) == 1:
        return None
    if "array_position" not in node.expression.sql("spark").lower():
        raise NotImplementedError("a filter on places has no spelling for Spark, unless it drops repeats")
    return "array_distinct({this})"


def _row_number(node: exp.Window) -> str | None:
    """A window over all rows runs as one task. Numbers that need only be unique count up within each task instead."""
    if not isinstance(node.this, exp.RowNumber) or node.args.get("partition_by"):
        return None
    name = alias.alias if (alias := node.find_ancestor(exp.Alias)) else ""
    if name == "basket_1":  # users see these
        return "cast(row_number() over (order by monotonically_increasing_id()) as bigint)"
    if order := node.args.get("order"):
        if name != "basket" or not (select := node.parent_select):
            return None
        rows = select.args["from_"].this  # bitmaps need only that a group's baskets are neighbours
        rows.replace(exp.select("*").from_(rows.copy()).order_by(*order.expressions).subquery(rows.alias_or_name))
    return "monotonically_increasing_id() + 1"


def _qualify(node: exp.Select) -> exp.Expr | None:
    """sqlglot's own rewrite lets its helper column out through a star."""
    if not (qualify := node.args.get("qualify")):
        return None
    node.set("qualify", None)
    node.append("expressions", exp.alias_(qualify.this, "qualifies"))
    kept = exp.select(exp.Star(except_=[exp.column("qualifies")])).from_(node.subquery("qualified"))
    return kept.where("qualifies")


def _plain(node: exp.CTE) -> None:
    """An inner sort and MATERIALIZED only help DuckDB. Spark would pay a shuffle for one, and lacks the other."""
    node.set("materialized", None)
    if not node.this.args.get("limit"):
        node.this.set("order", None)


def _division(node: exp.Div) -> str | None:
    """The templates guard their divisions. A user's --having does not, and expects infinity."""
    if node.find_ancestor(exp.Where) and not node.expression.is_number or node.expression.name == "0":
        return "case when {expression} = 0 then {this} * cast('Infinity' as double) else {this} / {expression} end"
    return None


def _cast(node: exp.Cast) -> exp.Expr | str | None:
    if isinstance(node.this, exp.Explode):  # which may not stand inside an expression
        return _sql(f"explode(cast({{items}} as array<{node.to.sql('spark')}>))", items=node.this.this)
    if node.to.is_type("int128"):
        return "cast({this} as decimal(38, 0))"
    is_double = isinstance(node.this, exp.Nullif) and node.this.expression.name == "NaN"
    return _DOUBLE_AS_TEXT if is_double and node.to.is_type(*exp.DataType.TEXT_TYPES) else None


def _split(node: exp.Split) -> exp.Expr:
    return exp.RegexpSplit(this=node.this, expression=exp.Literal.string(re.escape(node.expression.name)))


SPELLINGS: Spellings = {
    "epoch_us": _MICROSECONDS,
    "hash": "xxhash64({expressions})",
    "list_has_all": "array_size(array_except({1}, {0})) = 0",
    "list_position": "nullif(array_position({0}, {1}), 0)",
    exp.ArrayAgg: _ordered_list,
    exp.ArrayFilter: _filter,
    exp.BitwiseXor: "({this} ^ {expression})",
    exp.Bracket: _element,
    exp.Cast: _cast,
    exp.Collate: "{this} collate utf8_binary",
    exp.CTE: _plain,
    exp.Div: _division,
    exp.Filter: _ordered_list,
    exp.FromJson: "from_json({this}, 'array<string>')",
    exp.GenerateSeries: "if({start} <= {end}, sequence({start}, {end}), array())",
    exp.Length: lambda node: exp.Anonymous(this="array_size", expressions=[node.this]),  # size(NULL) may be -1
    exp.Lower: "lower(translate({this}, 'Σİ', 'σi'))",  # DuckDB lowers each letter on its own
    exp.Select: _qualify,
    exp.Split: _split,
    exp.Trim: f"trim(both '{_SPACES}' from {{this}})",
    exp.Window: _row_number,
}
