"""The two sides of a comparison. Each selects lines, so one basket may give a basket to both."""

from dataclasses import replace

from sqlmine.db.engine import Column
from sqlmine.db.runner import Runner
from sqlmine.items.shapes import Lines

SIDES = ("target", "baseline")


def on_sides(runner: Runner, lines: Lines, *, has_baseline: bool) -> Lines:
    """The last of a basket's cells becomes the position of its side in SIDES."""
    sided = replace(lines, basket=[*lines.basket, Column("side", "integer")], is_revisited=True)
    step = runner.step("items/sides", lines=lines, side=sided.basket_cells[-1], has_baseline=has_baseline)
    return replace(sided, relation=step)


def on_side(lines: Lines, side: str) -> str:
    """The condition on the lines, or the baskets, of one side."""
    return f"{lines.basket_cells[-1]} = {SIDES.index(side)}"
