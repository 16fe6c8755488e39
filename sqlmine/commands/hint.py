"""After an empty result, a command with thresholds that give rows. They are found by mining the commonest pairs."""

import math
from dataclasses import replace
from fractions import Fraction

from sqlmine.commands.call import Call
from sqlmine.items.dictionary import Dictionary
from sqlmine.model.errors import LimitError
from sqlmine.model.specs import GROUP_COUNT, Ranking, RuleFilter, SearchSpec
from sqlmine.patterns.miner import Miner
from sqlmine.search.threshold import find_threshold

_ITEMSETS = 20
_THRESHOLDS = [
    *("min_support", "min_count", "min_lift", "having", "significance", "min_jaccard", "min_collective_strength"),
    *("sample", "seed", "miss_probability", "cover"),
]
_NARROWING = ["measures", "sort_by", "top", "only", "value", "containing", "exclude"]


def hint(call: Call, dictionary: Dictionary, spec: SearchSpec) -> tuple[str, str]:
    """A sentence, and the command that it introduces."""
    if not dictionary.item_count:
        why = "The input has no item, so no threshold gives a row. To look at the source:"
        return why, call.command_line("profile", where=None)
    rules, loose = spec.rule_filter, call.changed(**dict.fromkeys(_THRESHOLDS))
    pairs = SearchSpec(question=spec.question, bounds=replace(spec.bounds, max_len=2), method=spec.method)
    trial = Miner(dictionary, replace(pairs, rule_filter=rules and RuleFilter(Fraction(0))), Ranking())
    try:
        for lowest in (GROUP_COUNT, 1) if dictionary.lines.by else (1,):  # a search of all groups from 1 up is slow
            min_count = max(find_threshold(trial.coder, _ITEMSETS, lowest).counts.values())
            [best] = call.runner.aggregate(trial.at(min_count).rows, "max(confidence)" if rules else "max(count)")
            if best is not None:
                break
    except LimitError:
        return "Nothing met the thresholds. To see what each support would keep:", call.command_line("profile")
    if best is None:
        items = loose.command_line("itemsets", **dict.fromkeys(_NARROWING), min_count=1, max_len=1)
        return "No basket holds two such items, so no threshold gives a row. To see the items:", items
    if rules and best < rules.min_confidence:
        loose = loose.changed(min_confidence=Fraction(math.floor(best * 100), 200))
    max_len = 2 if min_count <= 2 else spec.bounds.max_len  # one long basket could explode
    return "Nothing met the thresholds. These give rows:", loose.command_line(min_count=min_count, max_len=max_len)
