"""With --weight, a basket stands for that many baskets."""

from dataclasses import replace
from typing import TYPE_CHECKING

from sqlmine.db.runner import Runner
from sqlmine.model.errors import InputError
from sqlmine.model.shares import MOST_BASKETS
from sqlmine.sources.source import Source

if TYPE_CHECKING:
    from sqlmine.items.shapes import Lines


def weight_cell(runner: Runner, source: Source) -> dict[str, str]:
    """The column that each line carries, once every weight is known to be sound."""
    if not source.weight:
        return {}
    name = source.weight.name
    for (wrong,) in runner.fetch("items/shapes/wrong_weight", source=source.relation, weight=name, most=MOST_BASKETS):
        found = "NULL" if wrong is None else wrong
        raise InputError(f"--weight must be a whole number from 0 to {MOST_BASKETS:,}, but in one row it is {found}.")
    return {"weight": f"cast({name} as bigint)"}


def with_sound_weights(runner: Runner, lines: "Lines") -> "Lines":
    """Without the baskets of weight 0."""
    for lowest, highest, *basket in runner.fetch("items/shapes/unequal_weights", lines=lines):
        name = ", ".join(map(str, basket))
        raise InputError(
            f"The lines of the basket {name} disagree on its --weight: one has {lowest}, and one {highest}."
        )
    return replace(lines, relation=runner.filter(lines.relation, "weight > 0"))
