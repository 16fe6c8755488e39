"""What a run is seen to do with each column of a file.

A column that SQL can reach takes its type whether or not a use is seen. The uses only show that it is a code, which
must keep its spelling, or that its values are needed, so that text would give a wrong answer.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Flag, auto

from sqlglot import exp
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, traverse_scope

from sqlmine.db.quoting import quote
from sqlmine.model.specs import InputSpec
from sqlmine.sources import user_sql
from sqlmine.sources.files.reading import FILE_TABLE, folded


class Use(Flag):
    NONE = 0
    REACHED = auto()  # SQL could read it
    READ = auto()  # SQL does, in a way that suits any type
    TEXT = auto()  # it goes where only text can, as into LIKE
    CODE = auto()  # it is a basket, an item or a label, and stays as written
    KEY = auto()  # a code is made of it
    GROUP = auto()  # it is a key whose values are shown in order
    NEEDED = auto()  # a row without it is lost
    VALUE = auto()  # it is compared, computed with or binned
    ORDERED = auto()  # its values are put in order
    NUMBER = auto()  # only a number will do
    DATE = auto()  # only a date or a time will do


# What an expression does with a column that is its operand. Any other takes the value.
_HANDS_ON = (exp.Alias, exp.Coalesce, exp.Nullif, exp.Array, exp.ArrayAgg, exp.Explode, exp.Distinct, exp.Filter)
_HANDS_ON_FIRST = (exp.Paren, exp.Order, exp.Window, exp.First, exp.Last, exp.AnyValue, exp.ArgMax, exp.ArgMin)
_TAKES_ANY = (exp.Select, exp.Group, exp.Is, exp.Count, exp.Window, exp.Tuple)
_TAKES_KEY = (exp.DPipe, exp.Concat, exp.ConcatWs, exp.GroupConcat)
_TAKES_NUMBER = (exp.Add, exp.Sub, exp.Mul, exp.Div, exp.Mod, exp.Neg, exp.Sum, exp.Avg, exp.Round, exp.Abs)
_TAKES_TEXT = (
    *(exp.Like, exp.ILike, exp.Glob, exp.SimilarTo, exp.StrToTime, exp.StartsWith, exp.EndsWith, exp.Contains),
    *(exp.RegexpLike, exp.RegexpFullMatch, exp.RegexpExtract, exp.RegexpReplace, exp.Replace, exp.Translate),
    *(exp.Split, exp.SplitPart, exp.Substring, exp.Left, exp.Right, exp.Lower, exp.Upper, exp.Trim, exp.Length),
)
_TEXT_FUNCTIONS = ("try_strptime", "prefix", "suffix")  # which sqlglot has no class for
_ORDERS = (exp.LT, exp.LTE, exp.GT, exp.GTE, exp.Between, exp.Min, exp.Max, exp.ArgMin, exp.ArgMax, exp.Ordered)
_EQUALITY = (exp.EQ, exp.NEQ, exp.NullSafeEQ, exp.NullSafeNEQ, exp.In)
_LITERALS = {
    r"[-+]?(0|[1-9]\d*)(\.\d*)?|[-+]?\.\d+": Use.NUMBER,
    r"\d{4}[-/]\d.*|\d\d?([-/.]\d\d?[-/.]|:)\d\d.*": Use.DATE,
    r"(?i)(?!(t|true|y|yes|f|false|n|no|-?inf(inity)?)$)\D*": Use.TEXT,
}
# With one of these, an expression can read a column without naming it.
_REACHES_ALL = {FILE_TABLE, "from", "columns", "#"}


def column_uses(spec: InputSpec, names: Sequence[str]) -> dict[str, Use]:
    typed = user_sql.checked(spec.user_sql, "duckdb")
    if not typed:
        return {name: _by_option(spec, name) for name in names}
    words = {folded(token.content) for each in typed.values() for token in each.tokens}
    scopes = _scopes(typed, names)
    seen = _traced(spec, scopes) if scopes else {folded(name): _by_option(spec, name) for name in names}
    hides_names = words & {"columns", "#", "pivot", "unpivot"} or any(map(_renames_by_position, scopes))
    is_followed = scopes and not scopes[-1].expression.find(exp.TableColumn) and "query_table" not in words
    uses = {}
    for name in names:
        use, is_named = seen.get(folded(name), Use.NONE), folded(name) in words
        if (hides_names or (is_named and not is_followed)) and not use & (Use.TEXT | Use.KEY | Use.CODE):
            use |= Use.VALUE
        uses[name] = use | Use.REACHED if is_named or "query" in typed or words & _REACHES_ALL else use
    return uses


def _scopes(typed: dict[str, user_sql.Checked], names: Sequence[str]) -> list[Scope]:
    """Each SELECT, the outermost last, with its stars spelled out and each column given its table."""
    schema: dict[str, object] = {FILE_TABLE: dict.fromkeys(map(quote, names), "varchar")}
    try:
        query = user_sql.as_one_query(typed, FILE_TABLE)
        return traverse_scope(qualify(query, dialect="duckdb", schema=schema, validate_qualify_columns=False))
    except Exception:  # SQL that DuckDB knows and sqlglot does not, which may trip it in any way
        return []


def _renames_by_position(scope: Scope) -> bool:
    return any(table.name == FILE_TABLE and table.alias_column_names for table in scope.tables)


def _by_option(spec: InputSpec, name: str) -> Use:
    def is_in(names: Sequence[str | None]) -> bool:
        return folded(name) in map(folded, filter(None, names))

    shape = spec.shape
    is_starred = not is_in(spec.key_columns)
    use = Use.GROUP if is_in(spec.group_columns) else Use.NONE
    if is_in(spec.code_columns) or ("*" in spec.code_columns and is_starred):
        use |= Use.CODE
    if is_in([*shape.basket, *shape.item * shape.is_lines, shape.words, (shape.item_list or "").partition(".")[0]]):
        use |= Use.NEEDED
    if is_in([shape.time]):
        use |= Use.VALUE | Use.ORDERED | Use.NEEDED
    if is_in(shape.attributes) or ("*" in shape.attributes and is_starred):
        bins = (each.rpartition("=") for each in spec.binning.bins)
        use |= Use.KEY if is_in([column for column, _, how in bins if folded(how) == "exact"]) else Use.VALUE
    return use if shape else use | Use.KEY  # a shape is suggested by the columns' types


def _traced(spec: InputSpec, scopes: list[Scope]) -> dict[str, Use]:
    """By folded name."""
    uses = defaultdict[str, Use](lambda: Use.NONE)
    for scope in scopes:
        for node in scope.find_all(exp.Column, exp.Var):
            operand: exp.Expr = node
            while operand.parent and _is_handed_on(operand):
                operand = operand.parent
            for name, _ in _origins(scope, node):
                uses[name] |= _use_of(operand)
    for output in scopes[-1].expression.expressions:
        use = _by_option(spec, output.alias_or_name)
        for name, is_plain in _origins(scopes[-1], output):
            is_made = Use.CODE in use and Use.CODE not in _by_option(spec, name)
            own = use & ~Use.CODE | Use.KEY if is_made else use
            uses[name] |= own if is_plain else own & ~Use.NEEDED
    return uses


def _origins(scope: Scope, node: exp.Expr, is_plain: bool = True) -> Iterator[tuple[str, bool]]:
    """The file's columns whose values an expression hands on, and whether each is at most renamed on the way."""
    if not isinstance(node, exp.Column | exp.Var):
        for operand in filter(_is_handed_on, node.iter_expressions()):
            yield from _origins(scope, operand, is_plain and isinstance(node, exp.Alias))
        return
    table, owner = node.text("table"), scope
    while table and table not in owner.sources and owner.parent:
        owner = owner.parent
    order = node.find_ancestor(exp.Order)  # there, a bare name is one of the query's own columns
    source = scope if not table and order and order.parent is scope.expression else owner.sources.get(table)
    if isinstance(source, exp.Table) and source.name == FILE_TABLE:
        yield folded(node.name), is_plain
    elif isinstance(source, Scope) and isinstance(source.expression, exp.Query):
        for position, name in enumerate(source.expression.named_selects):
            if name == node.name or (isinstance(node, exp.Var) and node.name.lower() == "all"):
                yield from _outputs(source, position, is_plain)


def _outputs(scope: Scope, position: int, is_plain: bool) -> Iterator[tuple[str, bool]]:
    for side in scope.set_operation_scopes:
        yield from _outputs(side, position, False)
    for output in scope.expression.expressions[position : position + 1]:
        yield from _origins(scope, output, is_plain)


def _is_handed_on(node: exp.Expr) -> bool:
    if isinstance(node.parent, exp.Case | exp.If):
        return node.arg_key in ("ifs", "default", "true", "false")
    return isinstance(node.parent, _HANDS_ON) or (isinstance(node.parent, _HANDS_ON_FIRST) and node.arg_key == "this")


def _use_of(operand: exp.Expr) -> Use:
    parent = operand.parent
    if parent is None or isinstance(parent, _TAKES_ANY):
        return Use.NONE if isinstance(parent, exp.Select) else Use.READ
    is_text_function = isinstance(parent, exp.Anonymous) and parent.name.lower() in _TEXT_FUNCTIONS
    if is_text_function or (isinstance(parent, _TAKES_TEXT) and operand.arg_key not in ("start", "length")):
        return Use.TEXT
    if isinstance(parent, _TAKES_KEY) or (isinstance(parent, exp.Cast) and parent.is_type(*exp.DataType.TEXT_TYPES)):
        return Use.KEY
    if isinstance(parent, exp.Cast) and parent.is_type(*exp.DataType.NUMERIC_TYPES):
        return Use.READ
    beside = next(filter(None, map(_literal_use, parent.iter_expressions())), Use.NONE)
    if isinstance(parent, _EQUALITY):
        return beside if beside is Use.TEXT else Use.VALUE if beside else Use.READ
    if isinstance(parent, _ORDERS):
        return Use.READ if _only_sorts(parent) else Use.VALUE | Use.ORDERED | beside & ~Use.TEXT
    return Use.VALUE | Use.NUMBER if isinstance(parent, _TAKES_NUMBER) else Use.VALUE


def _literal_use(node: exp.Expr) -> Use:
    if isinstance(node, exp.Cast) and node.is_type(*exp.DataType.TEMPORAL_TYPES):
        return Use.DATE
    if not node.is_string:
        return Use.NUMBER if node.is_number else Use.NONE
    return next((use for pattern, use in _LITERALS.items() if re.fullmatch(pattern, node.name)), Use.NONE)


def _only_sorts(node: exp.Expr) -> bool:
    """Whether this is the ORDER BY of a query that keeps all its rows."""
    query = node.parent.parent if isinstance(node, exp.Ordered) and node.parent else None
    return isinstance(query, exp.Query) and not any(map(query.args.get, ("limit", "offset", "distinct")))
