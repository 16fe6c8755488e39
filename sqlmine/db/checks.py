"""Makes the script of --sql check its inputs, since its thresholds and its plan fit only the data that it ran on.

Each engine has these macros in sql/db/script/checks.<engine>.sql:

- fingerprint: a SELECT of one text, the number of rows and the sum of their hashes, so that their order is no matter;
- forget: undoes a check that passed in an earlier replay;
- verify: fails unless a fingerprint is as expected;
- guard, show: run statements, or a SELECT, only if checks have passed. Many clients carry on after an error.
"""

import glob
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.db.engine import Engine
from sqlmine.db.quoting import quote
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.db.templates import macro

_STOPPED = "Stopped, because the data is not what this script was made for."
_LARGEST_FILE_TO_HASH = 2**30


class Check(tuple[str, str]):
    """The entry of a script that verifies an input. The next entry makes the view through which that is read."""

    name: str  # of what records that it passed


@dataclass(frozen=True)
class _Statement:
    sql: str
    literal: str


def checked_rows(
    runner: Runner,
    relation: Relation,
    columns: Sequence[str],
    what: str,
    *,
    numbered: bool = False,
    drawn_by: Sequence[str] = (),
) -> str:
    """A view of a copy of those columns, which the script makes only if they hold the same again.

    With `numbered`, each row must keep its place too. A sample is drawn by the engine's hash of the columns `drawn_by`.
    """
    engine = runner.engine
    names = {f"cell_{number}": name for number, name in enumerate(columns, 1)}
    cells = {cell: quote(name) for cell, name in names.items()}
    cells |= {"position": runner.spell.row_position()} if numbered else {}
    cells |= {"draw": f"hash({', '.join(map(quote, drawn_by))})"} if drawn_by else {}
    start = len(engine.script)
    snapshot = runner.keep(runner.select(relation, cells)).name
    checked = runner.step("db/script/checked", snapshot=snapshot, names=names, numbered=numbered)
    engine.create_view(view := checked.name + "_rows", checked.select, checked.purpose)
    check = _check(engine, snapshot, list(cells), what)
    engine.script.insert(-1, check)
    forget = _macro(engine, "forget", name=check.name, snapshot=snapshot, view=view)
    engine.script.insert(start, ("Forget the check of an earlier replay.", forget))
    return view


def _check(engine: Engine, snapshot: str, columns: Sequence[str], what: str) -> Check:
    name, fingerprint = f"{snapshot}_passed", _macro(engine, "fingerprint", rows=snapshot, columns=columns)
    [(expected,)] = engine.fetch(fingerprint)
    message = f"The data differs from what this script was made for, in {what}. Run sqlmine on it for a new script."
    texts = {"expected": engine.literal(expected), "message": engine.literal(message)}
    verify = _macro(engine, "verify", name=name, fingerprint=fingerprint, **texts)
    check = Check(("Stop unless the rows are those that this script was made for.", verify))
    check.name = name
    return check


def check_unpacked(runner: Runner, path: str, statements: Sequence[tuple[str, str]]) -> None:
    """If those statements read an unpacked copy of `path`, the script still stops when `path` itself has changed."""
    engine = runner.engine
    if not isinstance(engine, DuckDB) or not any(engine.scratch_folder.name in sql for _, sql in statements):
        return
    place = Path(path).expanduser().absolute()
    pattern = glob.escape(str(place)) + "/**" * place.is_dir() if place.exists() else str(place)
    [largest] = runner.aggregate(
        runner.step("db/script/unpacked_files", pattern=pattern, with_content=False), "max(size)"
    )
    files = runner.step("db/script/unpacked_files", pattern=pattern, with_content=largest <= _LARGEST_FILE_TO_HASH)
    checked_rows(runner, files, [column.name for column in runner.columns(files)], place.name)


def guarded(engine: Engine, statements: Sequence[str], checks: Sequence[Check]) -> str:
    """The statements, as one transaction where the engine has them."""
    spelled = [_Statement(each, engine.literal(each)) for each in statements]
    return _macro(engine, "guard", statements=spelled, checks=checks, message=engine.literal(_STOPPED))


def shown(engine: Engine, select: str, checks: Sequence[Check]) -> str:
    spelled = _Statement(select, engine.literal(select))
    return _macro(engine, "show", select=spelled, checks=checks, message=engine.literal(_STOPPED))


def _macro(engine: Engine, macro_name: str, /, **arguments: object) -> str:
    return macro("db/script/checks", macro_name, engine.name, **arguments)
