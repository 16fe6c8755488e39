"""Splits the baskets into those to learn from and those to test on, and hides an item of each of these."""

from dataclasses import dataclass, replace

from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.items.shapes import Lines
from sqlmine.model.errors import InputError


@dataclass(frozen=True)
class Split:
    """`hidden` has the line that each basket of `served` lost."""

    learned: Lines
    served: Lines
    hidden: Relation
    total: int
    held_out: int


def hold_out(runner: Runner, lines: Lines, *, by_test: bool, seed: int) -> Split:
    """A basket is held out whole, if any of its lines meets --test."""
    runner.progress("Holding baskets out")
    baskets = runner.table("items/holdout/baskets", lines=lines, by_test=by_test, seed=seed)
    total, held_out = (
        int(each or 0) for each in runner.aggregate(baskets, "sum(weight)", "sum(case when is_held then weight end)")
    )
    held = runner.filter(baskets, "is_held")
    tested = runner.table("items/holdout/tested", lines=lines, held=held)
    if held_out == total and by_test:
        raise InputError("Every basket meets --test, which leaves none to learn from.")
    if not tested.rows:
        raise InputError(
            "No held-out basket has two or more items, so none can be hidden." + " Check --test." * by_test
        )
    learned = runner.table("items/holdout/learned", lines=lines, held=held)
    served, hidden = (runner.filter(tested, condition) for condition in ("not is_hidden", "is_hidden"))
    return Split(replace(lines, relation=learned), replace(lines, relation=served), hidden, total, held_out)
