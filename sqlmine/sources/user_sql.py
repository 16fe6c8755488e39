"""SQL that the user typed. It is checked, and then runs as typed, between parentheses.

The tokens show that it stays between them, where an engine lets nothing be changed. sqlglot only helps to say early
what is wrong, and to find names, so SQL that it cannot parse is left for the engine to judge. sqlglot is slow to
import, so a run in which the user typed no SQL does not import it.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

import duckdb

from sqlmine.model.errors import InputError
from sqlmine.model.formats import is_data_file
from sqlmine.model.specs import UserSql
from sqlmine.model.words import flag
from sqlmine.sources.lexing import Token, tokens

if TYPE_CHECKING:
    from sqlglot import exp

_WORDS_OF_CHANGES = re.compile(
    r"\b(into|insert overwrite|delete from|for (no key |key )?(update|share))\b|[()] update \S+ .*\bset\b"
)
#: The options that compute a number from each row, and what that is.
NUMBERS = {"value": "the amount of one line, such as 'quantity * price'", "weight": "the weight of one basket"}
#: The options that say of each row whether it is on some side.
CONDITIONS = ("target", "baseline", "test")
_STARTS_OF_QUERIES = ("select", "with", "from", "values", "table", "pivot", "unpivot", "(")
_DEPTHS = {"(": 1, ")": -1}


@dataclass(frozen=True)
class Checked:
    """`sql` is as typed, less the comments and semicolons around it. `tree` is None if sqlglot cannot parse it."""

    sql: str
    tokens: list[Token]
    tree: "exp.Expr | None"

    @property
    def columns(self) -> list[str]:
        """The columns that it reads or, if it cannot be parsed, might read."""
        from sqlglot import exp

        if not self.tree:
            return [token.content for token in self.tokens if token.kind in ("word", "name")]
        return [column.name for column in self.tree.find_all(exp.Column)]

    def tables(self, dialect: str) -> list[str]:
        """The tables that it reads or, if it cannot be parsed, might read."""
        from sqlglot import exp

        if not self.tree:
            return self.names
        return [exp.table_name(table, dialect) for table in self.tree.find_all(exp.Table) if table.name]

    @property
    def names(self) -> list[str]:
        """Whatever could be a name, with the names that qualify it."""
        shape = "".join("n" if each.kind in ("word", "name") else each.text[0] for each in self.tokens)
        return [
            "".join(each.text for each in self.tokens[slice(*run.span())]) for run in re.finditer(r"n(\.n)*", shape)
        ]


def query(sql: str, dialect: str) -> Checked:
    found = _check(sql, dialect, "--query must be one SELECT", "select * from ({}) as data")
    if found.tokens[0].text.lower() not in _STARTS_OF_QUERIES:
        raise InputError("--query must be one SELECT.")
    return found


def expression(sql: str, option: str, dialect: str) -> Checked:
    from sqlglot import exp

    found = _check(sql, dialect, f"{option} must be one expression", "select ({})")
    tree = found.tree and found.tree.expressions[0]
    if found.tokens[0].text.lower() in ("select", "with", "from") or isinstance(tree, exp.Tuple):
        raise InputError(f"{option} must be one expression.")
    meaning = NUMBERS.get(option.removeprefix("--"))
    if meaning and tree and tree.find(exp.AggFunc) and not tree.find(exp.Query, exp.Window):
        raise InputError(f"{option} is {meaning}. sqlmine does the summing.")
    return Checked(found.sql, found.tokens, tree)


@lru_cache(maxsize=8)
def _check(sql: str, dialect: str, rule: str, statement: str) -> Checked:
    """`statement` has a place for the SQL, like the one in which it will run."""
    from sqlglot import exp

    found = _enclosable_tokens(sql, dialect, rule)
    sql = sql[found[0].start : found[-1].end]
    tree = _parse(statement.format(_without_comments(found, dialect)), dialect)
    changes = (exp.DML, exp.DDL, exp.Drop, exp.Alter, exp.Into, exp.Lock)
    if tree.find(*changes) if tree else _WORDS_OF_CHANGES.search(" ".join(["(", *map(_code, found)])):
        raise InputError(f"{rule}, which changes nothing.")
    if dialect == "duckdb":
        _ask_duckdb(statement.format(sql), rule)
    return Checked(sql, found, tree)


def _enclosable_tokens(sql: str, dialect: str, rule: str) -> list[Token]:
    if re.search("[\0\ud800-\udfff]", sql):  # a driver would cut the statement short, or fail
        raise InputError(f"{rule}, but holds a character that is not text.")
    found = list(tokens(sql, dialect))
    if unclosed := next((each for each in found if each.kind == "unclosed"), None):
        raise InputError(f"{rule}, but its {unclosed.text} is never closed.")
    kept = [place for place, each in enumerate(found) if each.text != ";"]
    if not kept:
        raise InputError(f"{rule}, but is empty.")
    found = found[kept[0] : kept[-1] + 1]
    if len(found) > len(kept):
        raise InputError(f"{rule}, but goes on after a semicolon.")
    depths = list(accumulate(_DEPTHS.get(each.text, 0) for each in found))
    if min(depths) < 0 or depths[-1]:
        raise InputError(f"{rule}, but its parentheses do not match.")
    return found


def _code(token: Token) -> str:
    return token.text.lower() if token.kind in ("word", "sign") else "?"


def _without_comments(found: list[Token], dialect: str) -> str:
    """With plain strings and names too, so that sqlglot ends each where the engine does."""
    from sqlglot import exp

    parts, end = [], found[0].start
    for token in found:
        plain = {"string": exp.Literal.string(token.content), "name": exp.to_identifier(token.content, quoted=True)}
        parts.append(
            " " * (token.start > end) + (plain[token.kind].sql(dialect) if token.kind in plain else token.text)
        )
        end = token.end
    return "".join(parts)


def _parse(sql: str, dialect: str) -> "exp.Expr | None":
    import sqlglot

    try:
        return sqlglot.parse_one(sql, read=dialect)
    except Exception:  # not only its own errors: it may trip over the arguments of a function that it knows
        return None


def _ask_duckdb(statement: str, rule: str) -> None:
    """Its own parser needs no database."""
    try:
        with duckdb.connect() as connection:
            statements = connection.extract_statements(statement)
    except duckdb.Error as error:
        cause = str(error).partition("\n")[0].removeprefix("Parser Error: ")
        raise InputError(f"{rule}, but DuckDB cannot parse it: {cause}") from None
    if [each.type for each in statements] != [duckdb.StatementType.SELECT]:
        raise InputError(f"{rule}. If it has a PIVOT, list the values with IN.")


def checked(typed: UserSql, dialect: str) -> dict[str, Checked]:
    """By the name of each option that is given."""
    operands = {name: getattr(typed, name) for name in ("where", *NUMBERS, *CONDITIONS)}
    found = {"query": query(typed.query, dialect)} if typed.query else {}
    return found | {name: expression(sql, flag(name), dialect) for name, sql in operands.items() if sql}


def as_one_query(typed: dict[str, Checked], table: str) -> "exp.Expr":
    """The tree of a SELECT * that does to the columns of a DuckDB table what all of this SQL does."""
    import sqlglot

    sql = {name: _without_comments(each.tokens, "duckdb") for name, each in typed.items()}
    rows = f"({sql['query']}) as {table}" if "query" in sql else table
    tests = f"({sql.get('where', 'true')})" + "".join(f" and ({sql[name]}) * 1 > 0" for name in NUMBERS if name in sql)
    tests += "".join(f" and ({sql[name]})" for name in CONDITIONS if name in sql)
    return sqlglot.parse_one(f"select * from {rows} where {tests}", read="duckdb")


def columns_in(typed: UserSql) -> list[str]:
    return sorted({name for each in checked(typed, "duckdb").values() for name in each.columns})


def names_in(typed: UserSql, dialect: str) -> list[str]:
    """The tables that the user's SQL reads (if it cannot be parsed, might read), and its texts that name data files."""
    names = []
    for each in checked(typed, dialect).values():
        names += each.tables(dialect)
        names += [token.content for token in each.tokens if is_data_file(token.content)]
    return names
