"""PostgreSQL's spelling of those of DuckDB's functions and operators that sqlglot does not translate rightly."""

import sys
import unicodedata
from functools import cache
from itertools import groupby

from sqlglot import exp

from sqlmine.db.translation import Spellings, casts_to_double, fill, lambda_parameter
from sqlmine.model.errors import InputError

_WORD_CHARACTERS = r"\p{L}\p{M}\p{N}"
_SPACES = r"E' \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000'"


def _over_members(node: exp.ArrayFilter | exp.Transform) -> exp.Expr:
    """A lambda becomes a subquery over the list's members, which have its parameter as their name."""
    member = lambda_parameter(node, "postgres")
    members = f"unnest({{list}}) as members({member})"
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


def _remainder(node: exp.Mod) -> str | None:
    """It has no % for doubles."""
    return (
        "cast(mod(cast({this} as numeric), cast({expression} as numeric)) as double precision)"
        if casts_to_double(node)
        else None
    )


FUNCTIONS: Spellings = {
    # Numbers
    "hash": "hash_record_extended(row({expressions}), 0)",
    "bit_count": "bit_count(cast({0} as bit(64)))",
    "epoch_us": "case when abs(extract(epoch from {0})) < 'Infinity' "
    "then cast(extract(epoch from {0}) * 1000000 as bigint) end",
    exp.BitwiseXor: "{this} # {expression}",
    exp.DataType: lambda node: exp.DataType.build("decimal") if node.is_type("int128") else None,
    exp.IntDiv: "{this} / {expression}",
    exp.IsNan: "{this} = 'NaN'",
    exp.Literal: lambda node: exp.cast(node, "double") if node.is_number and "e" in node.name.lower() else None,
    exp.Mod: _remainder,
    # Lists
    "list_has_all": "{0} @> {1}",
    "list_position": "array_position({0}, {1})",
    "row": "row({expressions})",
    exp.Array: lambda node: None if node.expressions else "'{}'",
    exp.ArrayContains: "{expression} = any({this})",
    exp.ArrayDistinct: "array(select distinct member from unnest({this}) as member where member is not null)",
    exp.ArrayFilter: _over_members,
    exp.ArrayMin: "(select min(member) from unnest({this}) as member)",
    exp.ArraySort: "array(select member from unnest({this}) as member order by member)",
    exp.Length: "cardinality({this})",
    exp.Transform: _over_members,
    # JSON
    "to_json": "to_json({0})",
    exp.JSONExtractScalar: lambda node: node.set("this", exp.cast(node.this, "json")),
    # Text
    exp.Lower: 'lower({this} collate "default") collate "C"',
    exp.RegexpExtractAll: _matches,
    exp.Split: 'string_to_array({this} collate "C", {expression})',
    # Arrays are equal where both hold NULL, and they can be hashed. The CASE gives both sides one type.
    exp.NullSafeEQ: "array[case when false then {expression} else {this} end] "
    "= array[case when false then {this} else {expression} end]",
}

#: For a SQL_ASCII database, whose text is only bytes.
BYTE_FUNCTIONS: Spellings = {**FUNCTIONS, exp.RegexpExtractAll: _matches_in_bytes}

#: For a UTF-8 database on a server with ICU. DuckDB lowers each letter on its own, and ICU all but these two.
UNICODE_FUNCTIONS: Spellings = {
    **FUNCTIONS,
    exp.Lower: """lower(translate({this}, 'Σİ', 'σi') collate "und-x-icu") collate "C" """,
    exp.Trim: f"btrim({{this}}, {_SPACES})",
}
