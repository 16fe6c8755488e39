"""Spark's spelling of those of DuckDB's functions and operators that sqlglot does not translate rightly.

Each holds with ANSI mode on or off.
"""

import re
from typing import Any

from sqlglot import exp

from sqlmine.db.translation import Spellings, fill, lambda_parameter, unspellable

_SPACES = " \xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"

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
        raise unspellable("array_agg in descending order", "spark")
    keys = [key.this for key in order.expressions]
    only = " filter (where {condition})" * isinstance(node, exp.Filter)
    parts = {"keys": keys, "value": order.this, "condition": node.expression and node.expression.this}
    if keys == [order.this]:
        return _sql(f"sort_array(collect_list({{value}}){only})", **parts)
    pairs = f"collect_list(named_struct('keys', struct({{keys}}), 'value', {{value}})){only}"
    return _sql(f"transform(sort_array({pairs}), pair -> pair.value)", **parts)


def _filter(node: exp.ArrayFilter) -> None:
    lambda_parameter(node, "spark")  # a second one would count from 0, where DuckDB's counts from 1


def _split(node: exp.Split) -> exp.Expr:
    return exp.RegexpSplit(this=node.this, expression=exp.Literal.string(re.escape(node.expression.name)))


FUNCTIONS: Spellings = {
    "bit_count": "bit_count({0})",
    "epoch_us": _MICROSECONDS,
    "hash": "xxhash64({expressions})",
    "list_has_all": "array_size(array_except({1}, {0})) = 0",
    "list_position": "nullif(array_position({0}, {1}), 0)",
    "to_json": "to_json({0})",
    exp.ArrayAgg: _ordered_list,
    exp.ArrayFilter: _filter,
    exp.BitwiseXor: "({this} ^ {expression})",
    exp.Bracket: _element,
    exp.Collate: "{this} collate utf8_binary",
    exp.CTE: lambda node: node.set("materialized", None),
    exp.DataType: lambda node: exp.DataType.build("decimal(38, 0)") if node.is_type("int128") else None,
    exp.Filter: _ordered_list,
    exp.GenerateSeries: "if({start} <= {end}, sequence({start}, {end}), array())",
    exp.Length: lambda node: exp.Anonymous(this="array_size", expressions=[node.this]),  # size(NULL) may be -1
    exp.Lower: "lower(translate({this}, 'Σİ', 'σi'))",  # DuckDB lowers each letter on its own
    exp.Split: _split,
    exp.Trim: f"trim(both '{_SPACES}' from {{this}})",
}
