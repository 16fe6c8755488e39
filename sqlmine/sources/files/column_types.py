"""Types the columns of text that a run uses: a column takes the first spelling that fits every one of its values."""

import shlex
from collections.abc import Sequence

import duckdb

from sqlmine.db.quoting import quote
from sqlmine.db.templates import macro, render
from sqlmine.model.errors import InputError
from sqlmine.sources.files.column_uses import Use
from sqlmine.sources.files.paths import first_few
from sqlmine.sources.files.reading import MARKERS
from sqlmine.sources.files.spellings import DATE_LIKE, SORTS_AS_DATE, SPELLINGS, WHOLE, Spelling
from sqlmine.sources.files.text_columns import Cells, TextColumn


def typed_rows(
    con: duckdb.DuckDBPyConnection, rows: str, columns: Sequence[TextColumn], notes: list[str], place: str
) -> str:
    """`rows` with these columns converted. `place` says in a note which file is meant."""
    _count_markers(con, rows, [each for each in columns if each.may_have_markers])
    _find_kinds(con, rows, [each for each in columns if each.wants_type or each.markers])
    typed, nulled, kept = {}, list[TextColumn](), list[TextColumn]()
    for column in columns:
        spelling, text = column.spelling(), quote(column.name)
        if column.markers and (spelling or column.use != Use.REACHED):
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


def _listed(columns: Sequence[TextColumn]) -> str:
    counts = [f"{cells:,} {marker} in {each.name}" for each in columns for marker, cells in each.markers.items()]
    shown, cells = first_few(counts), sum(cells for each in columns for cells in each.markers.values())
    return shown + f" ({cells:,} in all)" * shown.endswith("…")


def _count_markers(con: duckdb.DuckDBPyConnection, rows: str, columns: Sequence[TextColumn]) -> None:
    if columns:
        query = render("sources/files/markers", rows=rows, names=[each.name for each in columns], markers=list(MARKERS))
        for position, marker, cells in con.execute(query).fetchall():
            columns[position].markers[marker] = cells


def _find_kinds(con: duckdb.DuckDBPyConnection, rows: str, columns: Sequence[TextColumn]) -> None:
    if columns:
        query = render(
            "sources/files/spellings",
            rows=rows,
            names=[each.name for each in columns],
            spellings=SPELLINGS,
            markers=list(MARKERS),
            sorts_as_date=SORTS_AS_DATE,
            date_like=DATE_LIKE,
        )
        for position, fits, *found in con.execute(query).fetchall():
            column = columns[position]
            fitting = [each for each, fit in zip(SPELLINGS, fits, strict=True) if fit and column.may_have(each)]
            column.kinds.append(Cells(fitting, *found))


def _converted(
    con: duckdb.DuckDBPyConnection, rows: str, column: TextColumn, spelling: Spelling, text: str, notes: list[str]
) -> str:
    """A key is a number only if that merges no two of its values and, unless it is computed with, respells none."""
    value = spelling.convert(text)
    if not column.use & (Use.KEY | Use.GROUP) or not spelling.is_number or spelling is WHOLE:
        return value
    query = render("sources/files/key_survey", rows=rows, text=text, number=spelling.convert("text"))
    [(merged, is_respelled, scale)] = con.execute(query).fetchall()
    if merged and Use.VALUE in column.use:
        raise InputError(
            f"The column {column.name!r} is used as a code and as a number, but {merged[0]} and {merged[1]} are two "
            f"codes and one number. Wherever the number is meant, write cast({quote(column.name)} as double)."
        )
    if merged:
        notes.append(f"Read {column.name} as text, as it holds both {merged[0]} and {merged[1]}.")
        return text
    if not is_respelled:
        return value
    if scale:
        return f"cast({text} as decimal(38, {scale}))"
    return value if Use.VALUE in column.use else text
