"""A result's columns under the user's names."""

from collections.abc import Sequence

from sqlmine.db.engine import Column
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Step
from sqlmine.items.shapes import Lines
from sqlmine.model.errors import InputError


def check_names(users: Sequence[Column], own: Sequence[str]) -> None:
    for name in (each.name for each in users if each.name.lower() in own):
        raise InputError(f"The result has its own column {name!r}. Rename yours with --query 'SELECT … AS other'.")


def with_users_names(
    runner: Runner, rows: Relation, lines: Lines, own: Sequence[str], *, by_basket: bool = False
) -> Step:
    """The user's group columns, their basket columns if the rows are `by_basket`, and then our `own`."""
    users = lines.by + lines.basket * by_basket
    check_names(users, own)
    cells = [f"numbered.{cell}" for cell in lines.group_cells] + [f"found.{cell}" for cell in lines.basket_cells]
    columns = {column.name: cell for column, cell in zip(users, cells, strict=False)}
    columns |= {name: f"found.{name}" for name in own}
    return runner.step("results/columns", rows=rows, columns=columns, groups=lines.groups)
