"""A control compares like with like: it splits the baskets of each group into strata."""

from sqlmine.db.steps import Table
from sqlmine.items.baskets import Baskets
from sqlmine.items.dictionary import Dictionary
from sqlmine.model.errors import InputError


def strata_of(dictionary: Dictionary, baskets: Baskets, *, by_size: bool) -> Table:
    """The columns basket, stratum (a number from 0) and weight, for each basket that is in one."""
    runner, lines = dictionary.runner, dictionary.lines
    runner.progress("Comparing like with like")
    lists_items = by_size and not dictionary.taxonomy
    traits = runner.table("items/strata/traits", lines=lines, baskets=baskets, by_size=by_size, lists_items=lists_items)
    for basket in runner.fetch("items/strata/mixed", traits=traits, lines=lines) if lines.control_cells else ():
        raise InputError(
            f"The lines of the basket {', '.join(map(str, basket))} differ in --control-for. "
            "It takes columns that describe a whole basket, such as the store."
        )
    kinds = runner.table("items/strata/kinds", traits=traits, lines=lines)
    return runner.table("items/strata/numbered", traits=traits, kinds=kinds, lines=lines)
