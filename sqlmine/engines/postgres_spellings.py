"""Where PostgreSQL spells a thing otherwise than DuckDB, and sqlglot does not know it."""

import sys
import unicodedata
from functools import cache
from itertools import groupby
from zlib import crc32

from sqlglot import exp

from sqlmine.engines.translation import Spellings, fill
from sqlmine.errors import InputError

_WORD_CHARACTERS = r"\p{L}\p{M}\p{N}"
_SPACES = r"E' \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000'"


def _hash(node: exp.Anonymous) -> str:
    """A record's hash takes any types; that of one bigint, as in an item's key, is several times as fast."""
    first, *others = node.expressions
    if not others and isinstance(first, exp.Add) and isinstance(first.this, exp.Cast) and first.this.is_type("bigint"):
        return "hashint8extended({0}, 0)"
    return "hash_record_extended(row({expressions}), 0)"


def _division(node: exp.Div) -> str | None:
    """The templates guard their divisions. A --having does not, and a number over zero is infinity there too."""
    if not node.find_ancestor(exp.Where):
        return None
    return (
        "case when {expression} <> 0 then cast({this} as double precision) / nullif({expression}, 0) "
        "when {expression} = 0 then nullif({this}, 0) * cast('Infinity' as double precision) end"
    )


def _over_members(node: exp.ArrayFilter | exp.Transform) -> exp.Expr:
    """A lambda becomes a subquery over the list's members, which have its parameters as their names."""
    member, *place = (name.sql("postgres") for name in node.expression.expressions)
    members = f"unnest({{list}}) {'with ordinality' * len(place)} as members({', '.join([member, *place])})"
    select = (
        f"{member} from {members} where {{body}}" if isinstance(node, exp.ArrayFilter) else f"{{body}} from {members}"
    )
    return fill(f"array(select {select})", "postgres", list=node.this, body=node.expression.this)


def _matches(node: exp.RegexpExtractAll) -> exp.Expr:
    """PostgreSQL's own classes of characters depend on the locale, so Unicode's are written out."""
    pattern = node.expression.name
    if _WORD_CHARACTERS in pattern:
        pattern = pattern.replace(_WORD_CHARACTERS, _word_characters())
    snippet = "array(select found[1] from regexp_matches({text}, {pattern}, 'g') as found)"
    escaped = "".join(each if each.isascii() else rf"\U{ord(each):08x}" for each in pattern)
    return fill(snippet, "postgres", text=node.this, pattern=exp.Literal.string(escaped))


def _matches_in_bytes(node: exp.RegexpExtractAll) -> exp.Expr:
    if _WORD_CHARACTERS in node.expression.name:
        raise InputError("--words cannot tell letters apart in a SQL_ASCII database. It needs a UTF-8 one.")
    return _matches(node)


@cache
def _word_characters() -> str:
    runs = groupby(map(chr, range(sys.maxunicode + 1)), lambda each: unicodedata.category(each)[0] in "LMN")
    spans = ("".join(run) for in_words, run in runs if in_words)
    return "".join(f"{span[0]}-{span[-1]}" for span in spans)


def _qualified_star(node: exp.Select) -> exp.Expr | None:
    """`select *` keeps the column that stands in for QUALIFY, so each step needs a name of its own for it."""
    if not (node.is_star and node.args.get("qualify")):
        return None
    name, rows = f"qualifies_{crc32(node.sql().encode()):x}", node.copy()
    rows.select(rows.args["qualify"].pop().this.as_(name), copy=False)
    return exp.select("*").from_(rows.subquery("qualified")).where(name)


SPELLINGS: Spellings = {
    # Numbers
    "hash": _hash,
    "bit_count": "bit_count(cast({0} as bit(64)))",
    "epoch_us": "case when abs(extract(epoch from {0})) < 'Infinity' "
    "then cast(extract(epoch from {0}) * 1000000 as bigint) end",
    exp.BitwiseXor: "{this} # {expression}",
    exp.DataType: lambda node: exp.DataType.build("decimal") if node.is_type("int128") else None,
    exp.Div: _division,
    exp.IntDiv: lambda node: "{this} / {expression}" if isinstance(node.this, exp.Column) else None,
    exp.IsNan: "{this} = 'NaN'",
    exp.Literal: lambda node: exp.cast(node, "double") if node.is_number and "e" in node.name.lower() else None,
    # Lists
    "list_has_all": "{0} @> {1}",
    "list_position": "array_position({0}, {1})",
    exp.Array: lambda node: None if node.expressions else "'{}'",
    exp.ArrayContains: "{expression} = any({this})",
    exp.ArrayDistinct: "array(select distinct member from unnest({this}) as member where member is not null)",
    exp.ArrayFilter: _over_members,
    exp.ArrayMin: "(select min(member) from unnest({this}) as member)",
    exp.ArraySort: "array(select member from unnest({this}) as member order by member)",
    exp.Explode: lambda node: node.this if isinstance(node.this, exp.GenerateSeries) else None,
    exp.Length: "cardinality({this})",
    exp.Transform: _over_members,
    # JSON, of which the templates read only lists of text, and fields
    exp.FromJson: "array(select json_array_elements_text(cast({this} as json)))",
    exp.JSONExtractScalar: lambda node: node.set("this", exp.cast(node.this, "json")),
    # Text
    exp.Lower: 'lower({this} collate "default") collate "C"',
    exp.RegexpExtractAll: _matches,
    exp.Split: 'string_to_array({this} collate "C", {expression})',
    # Arrays are equal where both hold NULL, and they can be hashed. The CASE gives both sides one type.
    exp.NullSafeEQ: "array[case when false then {expression} else {this} end] "
    "= array[case when false then {this} else {expression} end]",
    exp.Select: _qualified_star,
}

#: For a SQL_ASCII database, whose text is only bytes.
BYTE_SPELLINGS: Spellings = {**SPELLINGS, exp.RegexpExtractAll: _matches_in_bytes}

#: For a UTF-8 database on a server with ICU. DuckDB lowers each letter on its own, and ICU all but these two.
UNICODE_SPELLINGS: Spellings = {
    **SPELLINGS,
    exp.Lower: """lower(translate({this}, 'Σİ', 'σi') collate "und-x-icu") collate "C" """,
    exp.Trim: f"btrim({{this}}, {_SPACES})",
}
