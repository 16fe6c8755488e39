"""Cuts SQL into tokens by each engine's own rules for where a string, a quoted name or a comment ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_LETTER = r"A-Za-z_\x80-\U0010ffff"
_WITH_ESCAPES = r"'(?:[^'\\]|\\.|'')*+'"
_NEXT_LINE = r"[ \t\f\v]*+(?:--[^\n\r]*+)?[\n\r](?:[ \t\f\v\n\r]|--[^\n\r]*+)*+"  # a string goes on after it
_POSTGRES = {
    "comment": r"--[^\n\r]*",
    "string": rf"[eE]{_WITH_ESCAPES}(?:{_NEXT_LINE}{_WITH_ESCAPES})*+|'(?:[^']|'')*+'"
    rf"|(?P<tag>\$(?:[{_LETTER}][{_LETTER}0-9]*)?\$).*?(?P=tag)",
    "name": r'"(?:[^"]|"")*+"',
    "unclosed": rf"""[eE]?'|"|\$(?:[{_LETTER}][{_LETTER}0-9]*)?\$""",
    "word": rf"[{_LETTER}][{_LETTER}0-9$]*",
}
_SPARK = {
    "comment": r"--(?:\\\n|[^\n\r])*",
    "string": rf"""[rR]'[^']*'|[rR]"[^"]*"|{_WITH_ESCAPES}""",
    "name": r'`(?:[^`]|``)*+`|"(?:[^"\\]|\\.|"")*+"',  # a setting says whether double quotes hold a name or a string
    "unclosed": "['\"`]",
    "word": r"\w+",
}
_PATTERNS = {
    dialect: "|".join([*(f"(?P<{kind}>{each})" for kind, each in rules.items()), r"(?P<sign>/\*|\S)"])
    for dialect, rules in {"duckdb": _POSTGRES, "postgres": _POSTGRES, "spark": _SPARK}.items()
}
_COMMENT_END_OR_START = re.compile(r"\*/|/\*")
_SPARK_COMMENT_END_OR_START = re.compile(r"\*/|/\*(?!\+)")


@dataclass(frozen=True)
class Token:
    """`kind` is string, name (a quoted one), word, sign, or unclosed: the start of something that never ends."""

    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def content(self) -> str:
        """Without its quotes. Backslashes stay as they are."""
        if self.kind not in ("string", "name"):
            return self.text
        if (quote := self.text[-1]) == "$":
            tag = self.text.index("$", 1) + 1
            return self.text[tag:-tag]
        return self.text[self.text.index(quote) + 1 : -1].replace(quote * 2, quote)


def tokens(sql: str, dialect: str) -> Iterator[Token]:
    """Comments are left out."""
    if dialect not in _PATTERNS:
        yield from _sqlglots_tokens(sql, dialect)
        return
    pattern, place = re.compile(_PATTERNS[dialect], re.S), 0
    while match := pattern.search(sql, place):
        kind, place = match.lastgroup or "", match.end()
        if match[0] == "/*" and not (dialect == "spark" and sql.startswith("+", place)):  # that would be a hint
            place = _comment_end(sql, place, dialect)
            if not place:
                yield Token("unclosed", match[0], match.start())
                return
        elif kind != "comment":
            yield Token(kind, match[0], match.start())


def _comment_end(sql: str, start: int, dialect: str) -> int:
    """Comments nest. 0 if this one never ends."""
    depth = 1
    for mark in (_SPARK_COMMENT_END_OR_START if dialect == "spark" else _COMMENT_END_OR_START).finditer(sql, start):
        depth += 1 if mark[0] == "/*" else -1
        if not depth:
            return mark.end()
    return 0


def _sqlglots_tokens(sql: str, dialect: str) -> Iterator[Token]:
    """For a dialect that sqlmine only prints. A token's text is all that is used of it."""
    import sqlglot

    try:
        for each in sqlglot.tokenize(sql, read=dialect):
            text = sql[each.start : each.end + 1]
            yield Token("word" if text.isidentifier() else "sign", text, each.start)
    except sqlglot.TokenError:
        yield Token("unclosed", "quote or comment", 0)
