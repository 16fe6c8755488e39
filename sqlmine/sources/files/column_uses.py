"""What a run does with each column of a file, followed through the user's SQL."""

import re
from collections.abc import Callable, Iterator
from enum import Flag, auto

from sqlglot import exp

from sqlmine.sources.files.reading import folded


class Use(Flag):
    NONE = 0
    TEXT = auto()  # its text will do, as for LIKE or GROUP BY
    CODE = auto()  # it is the basket or the item, and stays as written
    KEY = auto()  # it tells things apart, as in a join
    GROUP = auto()  # it is a key whose values are shown in order
    VALUE = auto()  # it is compared, added up or binned


#: For a column that cannot be followed.
UNKNOWN = Use.KEY | Use.VALUE

# What an expression does with a column that is its operand. Any other takes the value.
_HANDS_ON = (exp.Coalesce, exp.Nullif, exp.Array, exp.List, exp.ArrayAgg, exp.Explode, exp.Distinct, exp.Filter)
_HANDS_ON_FIRST = (exp.Paren, exp.Order, exp.Window, exp.First, exp.Last, exp.AnyValue, exp.ArgMax, exp.ArgMin)
_TAKES_KEY = (exp.DPipe, exp.Concat, exp.ConcatWs, exp.GroupConcat)
_TAKES_TEXT = (
    *(exp.Group, exp.Is, exp.Count, exp.Window, exp.Like, exp.ILike, exp.Glob, exp.SimilarTo, exp.StrToTime),
    *(exp.RegexpLike, exp.RegexpFullMatch, exp.RegexpExtract, exp.RegexpReplace, exp.Replace, exp.Translate),
    *(exp.Split, exp.SplitPart, exp.Substring, exp.Left, exp.Right, exp.Lower, exp.Upper, exp.Trim, exp.Length),
    *(exp.StartsWith, exp.EndsWith, exp.Contains),
)
_TEXT_FUNCTIONS = ("try_strptime", "prefix", "suffix")  # which sqlglot has no class for
_EQUALITY = (exp.EQ, exp.NEQ, exp.NullSafeEQ, exp.NullSafeNEQ, exp.In)
# Text that DuckDB could take for a number, a time, a date or a boolean.
_TYPED_TEXT = re.compile(r"[-+.:/ ]*\d[-+.:/ \d]*|\d{4}[-/]\d.*|t|true|y|yes|f|false|n|no", re.IGNORECASE)


class Uses:
    """`query` is a SELECT * that reads `table`. The `operands` compute with its columns, and so do the options.

    `seen` holds the steps that led to a call, so that a query that refers to itself is followed only once.
    """

    def __init__(self, table: str, query: exp.Expr, operands: list[exp.Expr], by_option: Callable[[str], Use]) -> None:
        self._table, self._by_option = table, by_option
        self._root = query.copy()
        self._root.set("where", exp.Where(this=exp.Tuple(expressions=[each.copy() for each in operands])))

    def of(self, name: str) -> Use:
        return self._of_table(self._table, name, frozenset())

    def _of_table(self, table: str, name: str, seen: frozenset[tuple[int, str]]) -> Use:
        readers = [each for each in self._root.find_all(exp.Table) if folded(each.name) == folded(table)]
        return _all(self._of_source(each, name, seen) for each in readers)

    def _of_source(self, source: exp.Expr, name: str, seen: frozenset[tuple[int, str]]) -> Use:
        """The use of a column of something that stands in a FROM clause."""
        select = source.parent_select
        if (id(source), name) in seen:
            return Use.NONE
        if select is None or not isinstance(source.parent, exp.From | exp.Join) or _hides_names(source, select):
            return UNKNOWN
        seen |= {(id(source), name)}
        use = self._of_mentions(select, name, seen)
        for star in select.selects:
            if star.is_star and (passed := _through_star(star.this if isinstance(star, exp.Column) else star, name)):
                use |= self._of_output(select, passed, seen)
        return use

    def _of_mentions(self, select: exp.Select, name: str, seen: frozenset[tuple[int, str]]) -> Use:
        named = [each for each in _within(select, exp.Identifier) if folded(each.name) == folded(name)]
        joined = Use.KEY if any(each.arg_key == "using" for each in named) else Use.NONE
        columns = [each.parent for each in named if isinstance(each.parent, exp.Column) and each.arg_key == "this"]
        return joined | _all(self._of_operand(each, seen) for each in columns if each.arg_key != "except_")

    def _of_operand(self, node: exp.Expr, seen: frozenset[tuple[int, str]]) -> Use:
        parent = node.parent
        if isinstance(parent, exp.Select) and node.arg_key == "expressions":
            return self._of_output(parent, node.alias_or_name, seen)
        if isinstance(parent, exp.Alias) and (select := parent.parent_select):
            if parent.arg_key == "rename":
                return Use.NONE
            use, step = self._of_output(select, parent.alias, seen), (id(parent), parent.alias)
            # DuckDB lets the same SELECT use the alias.
            return use if step in seen else use | self._of_mentions(select, parent.alias, seen | {step})
        if parent and _hands_on(parent, node):
            return self._of_operand(parent, seen) or Use.KEY
        return _use_by(parent, node)

    def _of_output(self, query: exp.Expr, name: str, seen: frozenset[tuple[int, str]]) -> Use:
        """The use of a column that a query gives."""
        parent = query.parent
        if parent is None:
            return self._by_option(name)
        if isinstance(parent, exp.SetOperation):
            return self._of_output(parent, name, seen) if _has_same_names(parent) else UNKNOWN
        if isinstance(parent, exp.CTE):
            return UNKNOWN if parent.alias_column_names else self._of_table(parent.alias, name, seen)
        if isinstance(parent, exp.From | exp.Join):
            return self._of_source(query, name, seen)
        if isinstance(parent, exp.Subquery):
            return self._of_output(parent, name, seen)
        return Use.NONE if isinstance(parent, exp.Exists) else Use.KEY if isinstance(parent, exp.In) else Use.VALUE


def _all(uses: Iterator[Use]) -> Use:
    total = Use.NONE
    for use in uses:
        total |= use
    return total


def _within(select: exp.Select, *kinds: type[exp.Expr]) -> list[exp.Expr]:
    """The nodes of a SELECT, without those of the queries that it reads from."""

    def is_read(node: exp.Expr) -> bool:
        return isinstance(node, exp.With) or (
            isinstance(node, exp.Subquery) and isinstance(node.parent, exp.From | exp.Join) and node.arg_key == "this"
        )

    return [node for node in select.walk(prune=is_read) if isinstance(node, kinds)]


def _hides_names(source: exp.Expr, select: exp.Select) -> bool:
    """Whether columns are taken by position or by pattern."""
    order = select.args.get("order") if select.args.get("limit") else None
    by_position = order and not all(each.find(exp.Column) for each in order.expressions)
    return bool(
        source.alias_column_names or by_position or _within(select, exp.Columns, exp.PositionalColumn, exp.Pivot)
    )


def _has_same_names(union: exp.SetOperation) -> bool:
    return bool(union.args.get("by_name")) or union.left.named_selects == union.right.named_selects


def _through_star(star: exp.Expr, name: str) -> str | None:
    """The name under which * gives a column, if it does."""
    dropped = [each.alias_or_name for key in ("except_", "replace") for each in star.args.get(key) or []]
    renamed = {folded(each.this.name): each.alias for each in star.args.get("rename") or []}
    return None if folded(name) in map(folded, dropped) else renamed.get(folded(name), name)


def _hands_on(parent: exp.Expr, node: exp.Expr) -> bool:
    if isinstance(parent, exp.Case | exp.If):
        return node.arg_key in ("ifs", "default", "true", "false")
    return isinstance(parent, _HANDS_ON) or (isinstance(parent, _HANDS_ON_FIRST) and node.arg_key == "this")


def _use_by(parent: exp.Expr | None, node: exp.Expr) -> Use:
    if isinstance(parent, _TAKES_TEXT) and node.arg_key not in ("start", "length"):
        return Use.TEXT
    if isinstance(parent, exp.Anonymous) and parent.name.lower() in _TEXT_FUNCTIONS:
        return Use.TEXT
    if isinstance(parent, _TAKES_KEY) or (isinstance(parent, exp.Cast) and parent.to.is_type(*exp.DataType.TEXT_TYPES)):
        return Use.KEY
    if isinstance(parent, _EQUALITY):
        if any(each.is_string and not _TYPED_TEXT.fullmatch(each.name) for each in parent.iter_expressions()):
            return Use.TEXT
        joins = isinstance(parent.find_ancestor(exp.Join, exp.Select), exp.Join) and not parent.find(exp.Literal)
        return Use.KEY if joins or parent.args.get("query") else Use.VALUE
    return Use.VALUE
