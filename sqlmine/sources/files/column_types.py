"""Types the columns of text that a run uses: a column takes the first spelling that fits every one of its values."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import duckdb

from sqlmine.db.quoting import quote
from sqlmine.db.templates import macro, render
from sqlmine.model.errors import InputError
from sqlmine.sources.files.column_uses import Use
from sqlmine.sources.files.reading import MARKERS, Field, Scan
from sqlmine.sources.files.spellings import PLAIN, RIVALS, SPELLINGS, WHOLE, Spelling

_MOST_STRAYS = 1 / 4  # of the cells; a column with more is text
_MOST_NAMED = 5


class _Kind(NamedTuple):
    """The cells of a column that the same spellings fit."""

    spellings: list[Spelling]
    example: str
    cells: int


@dataclass
class Untyped:
    """A column of text, and what is known of it."""

    name: str
    use: Use
    only_dates: bool = True
    points_may_group: bool = False
    may_have_markers: bool = False
    markers: dict[str, int] = field(default_factory=dict)
    kinds: list[_Kind] = field(default_factory=list)

    def add(self, source: Field, scan: Scan) -> None:
        self.only_dates &= source.may_be == "dates"
        self.points_may_group |= scan.points_may_group
        self.may_have_markers |= scan.may_have_markers

    @property
    def needs_type(self) -> bool:
        return Use.VALUE in self.use or (Use.GROUP in self.use and Use.CODE not in self.use)

    @property
    def wants_type(self) -> bool:
        return self.needs_type or (Use.KEY in self.use and Use.CODE not in self.use)

    def may_have(self, spelling: Spelling) -> bool:
        return spelling.is_temporal or not (self.only_dates or (self.points_may_group and spelling is PLAIN))

    def takes(self, spelling: Spelling) -> bool:
        """A basket or an item takes no type, unless it is a date that is also compared."""
        return self.wants_type and spelling.type != "varchar" and (spelling.is_temporal or Use.CODE not in self.use)


def typed_rows(
    con: duckdb.DuckDBPyConnection, rows: str, columns: Sequence[Untyped], notes: list[str], place: str
) -> str:
    """`rows` with these columns converted. `place` says in a note which file is meant."""
    _count_markers(con, rows, [each for each in columns if each.may_have_markers])
    _find_kinds(con, rows, [each for each in columns if each.wants_type or each.markers])
    typed, nulled, kept = {}, list[Untyped](), list[Untyped]()
    for column in columns:
        spelling, text = _spelling(column), quote(column.name)
        if column.markers:
            (nulled if spelling else kept).append(column)
        if spelling and column.markers:
            typed[column.name] = text = macro("sources/files/macros", "unless", text=text, nulls=list(column.markers))
        if spelling and column.takes(spelling):
            typed[column.name] = _converted(con, rows, column, spelling, text, notes)
    if nulled:
        notes.append(f"Read as NULL{place}: {_listed(nulled)}.")
    if kept:
        advice = f"If that means a missing value, give --null {shlex.quote(next(iter(kept[0].markers)))}."
        notes.append(f"Read as text{place}: {_listed(kept)}. {advice}")
    return render("sources/files/typed", rows=rows, typed=typed) if typed else rows


def _listed(columns: Sequence[Untyped]) -> str:
    counts = [f"{cells:,} {marker} in {each.name}" for each in columns for marker, cells in each.markers.items()]
    more = sum(cells for each in columns for cells in each.markers.values())
    return ", ".join(counts[:_MOST_NAMED]) + f", … ({more:,} in all)" * (len(counts) > _MOST_NAMED)


def _count_markers(con: duckdb.DuckDBPyConnection, rows: str, columns: Sequence[Untyped]) -> None:
    if columns:
        query = render("sources/files/markers", rows=rows, names=[each.name for each in columns], markers=list(MARKERS))
        for position, marker, cells in con.execute(query).fetchall():
            columns[position].markers[marker] = cells


def _find_kinds(con: duckdb.DuckDBPyConnection, rows: str, columns: Sequence[Untyped]) -> None:
    if columns:
        names = [each.name for each in columns]
        query = render("sources/files/spellings", rows=rows, names=names, spellings=SPELLINGS, markers=list(MARKERS))
        for position, fits, example, cells in con.execute(query).fetchall():
            column = columns[position]
            fitting = [each for each, fit in zip(SPELLINGS, fits, strict=True) if fit and column.may_have(each)]
            column.kinds.append(_Kind(fitting, example, cells))


def _spelling(column: Untyped) -> Spelling | None:
    """None for a column of text. One whose values are needed must be plainly one thing or the other."""
    kinds = column.kinds
    common = [each for each in SPELLINGS if kinds and all(each in kind.spellings for kind in kinds)]
    for pair, doubt in RIVALS.items():
        both_fit = set(pair) <= set(common) and common[0] in pair
        mixed = not common and kinds and all(set(pair) & set(kind.spellings) for kind in kinds)
        if both_fit or mixed:
            if column.needs_type and column.takes(pair[0]):
                shown = " and ".join([repr(kind.example) for kind in kinds if not kind.example.isdigit()][:3])
                raise InputError(
                    f"The column {column.name!r} is ambiguous: in {shown}, {doubt}, or convert them in --query."
                )
            return Spelling("varchar", ".*")
    if not common and column.needs_type:
        _refuse_strays(column)
    return common[0] if common else None


def _refuse_strays(column: Untyped) -> None:
    """Nearly all of a column may be numbers or dates, though no one spelling fits them all."""
    spellings = [each for each in SPELLINGS if (each.is_number or each.is_temporal) and column.takes(each)]
    fitting = sum(kind.cells for kind in column.kinds if set(kind.spellings) & set(spellings))
    strays = sum(kind.cells for kind in column.kinds) - fitting
    if fitting <= strays or strays > _MOST_STRAYS * (fitting + strays + sum(column.markers.values())):
        return
    best = max(spellings, key=lambda each: sum(kind.cells for kind in column.kinds if each in kind.spellings))
    cell = min((kind for kind in column.kinds if best not in kind.spellings), key=lambda kind: len(kind.spellings))
    name = quote(column.name)
    as_text = shlex.quote(f"select * replace (cast({name} as varchar) as {name}) from data")
    raise InputError(
        f"The column {column.name!r} holds {'numbers' if best.is_number else 'dates or times'}, but also "
        f"{cell.example[:80]!r}. If that means a missing value, give --null {shlex.quote(cell.example[:80])}. "
        f"If the column is text, say so with --query {as_text}."
    )


def _converted(
    con: duckdb.DuckDBPyConnection, rows: str, column: Untyped, spelling: Spelling, text: str, notes: list[str]
) -> str:
    """A key is a number only if that merges no two of its values and, unless it is computed with, respells none."""
    value = spelling.convert(text)
    if not column.use & (Use.KEY | Use.GROUP) or not spelling.is_number or spelling is WHOLE:
        return value
    query = render("sources/files/key_survey", rows=rows, text=text, number=spelling.convert("text"))
    [(merged, is_respelled, scale)] = con.execute(query).fetchall()
    if merged:
        notes.append(f"Read {column.name} as text, as it holds both {merged[0]} and {merged[1]}.")
        return text
    if not is_respelled:
        return value
    if scale:
        return f"cast({text} as decimal(38, {scale}))"
    return value if Use.VALUE in column.use else text
