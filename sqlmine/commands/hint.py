"""After an empty result, a command with thresholds that give rows. They are found by mining the commonest pairs."""

import math
from fractions import Fraction

from sqlmine.commands.call import Call
from sqlmine.errors import LimitError
from sqlmine.input.catalog import Catalog
from sqlmine.mining.patterns import Patterns
from sqlmine.mining.threshold import find_threshold

_ITEMSETS = 20
_THRESHOLDS = [
    *("min_support", "min_count", "min_lift", "having", "significance", "min_jaccard", "min_collective_strength"),
    *("sample", "seed", "miss_probability"),
]
_EXTRAS = ["measures", "sort_by", "top", "only", "value", "keep_steps", "trace"]


def hint(call: Call, catalog: Catalog) -> tuple[str, str]:
    """A sentence, and the command that it introduces."""
    if not catalog.item_count:
        why = "The input has no item, so no threshold gives a row. To look at the source:"
        return why, call.command_line("profile", where=None)
    options, loose = call.options, call.without(_THRESHOLDS)
    trial = Patterns(
        call.runner, catalog, loose.without(_EXTRAS).changed(max_len=2, min_confidence=Fraction(0)).options
    )
    try:
        min_count = find_threshold(trial.coder, _ITEMSETS, lowest=1).count
        [best] = call.runner.aggregate(trial.at(min_count)[1], "max(confidence)" if trial.is_rules else "max(count)")
    except LimitError:
        return "Nothing met the thresholds. To see what each support would keep:", call.command_line("profile")
    if best is None:
        items = loose.without([*_EXTRAS, "containing", "exclude"]).command_line("itemsets", min_count=1, max_len=1)
        return "No basket holds two such items, so no threshold gives a row. To see the items:", items
    if trial.is_rules and best < options.min_confidence:
        loose = loose.changed(min_confidence=Fraction(math.floor(best * 100), 200))
    max_len = min(options.max_len or 2, 2) if min_count <= 2 else options.max_len  # one long basket could explode
    return "Nothing met the thresholds. These give rows:", loose.command_line(min_count=min_count, max_len=max_len)
