"""What is bought instead: the pairs of frequent items that meet less often than their baskets' sizes would give."""

import math
from dataclasses import replace

from sqlmine.counting import Counter, Level
from sqlmine.db.steps import Relation
from sqlmine.items.baskets import Baskets, Coding, code_baskets
from sqlmine.items.dictionary import Dictionary
from sqlmine.model.errors import LimitError
from sqlmine.model.specs import SearchSpec
from sqlmine.patterns.controls import by_stratum, fraction_bits
from sqlmine.search.apriori import allowed
from sqlmine.search.coder import coding_of

DEFAULT_ITEMS = 1000
_AS_ITEMS = {"grp": "grp", "name": "name", "count": "lines"}


def frequent_items(dictionary: Dictionary, spec: SearchSpec) -> Baskets:
    """Baskets of the items that reach the threshold; or, with none, of the commonest in each group."""
    runner, coding = dictionary.runner, replace(coding_of(dictionary, spec), keeps_columns=True)
    if spec.support:
        return code_baskets(runner, dictionary, coding)
    # An item's lines bound its count. If repeats leave the last item's count lower, others may have passed it.
    bounds = _commonest(dictionary, runner.select(dictionary.nodes, _AS_ITEMS), coding)
    baskets = code_baskets(runner, dictionary, replace(coding, min_lines=min(bounds.values())))
    counts = _commonest(dictionary, baskets.items, coding)
    if min(counts.values()) < min(bounds.values()):
        baskets = code_baskets(runner, dictionary, replace(coding, min_lines=min(counts.values())))
        counts = _commonest(dictionary, baskets.items, coding)
    return baskets.at_count(runner, counts)


def _commonest(dictionary: Dictionary, items: Relation, coding: Coding) -> dict[int, int]:
    """In each group, the count that keeps the commonest items, and the commonest of those asked about."""
    assert isinstance(coding.min_count, int)
    found = dictionary.runner.fetch("patterns/substitutes/commonest", items=items, coding=coding, rank=DEFAULT_ITEMS)
    return dictionary.for_each_group(coding.min_count) | {group: max(count, coding.min_count) for group, count in found}


def find_substitutes(dictionary: Dictionary, baskets: Baskets, spec: SearchSpec) -> Relation:
    """The columns grp, items (and labels), count and those of a control."""
    runner, ids = dictionary.runner, baskets.ids
    sizes = runner.fetch("patterns/substitutes/sizes", items=baskets.items, ids=ids)
    possible = sum(math.comb(items, 2) - math.comb(items - firsts, 2) for items, firsts in sizes)
    if possible > spec.bounds.max_rows:
        raise LimitError(
            f"The frequent items make {possible:,} pairs, and the limit is {spec.bounds.max_rows:,}. To get an answer, "
            "raise --min-support or --min-count, ask about an item with --containing, or raise --max-rows."
        )
    counter = Counter(runner, replace(baskets, lowest_count=1), spec.method)
    singles = runner.select(baskets.items, {"set_id": "id", "grp": "grp", "items": "[id]"})
    counts = by_stratum(counter, dictionary, singles, by_size=True)
    expected = runner.step("patterns/controls/of_pairs", counts=counts, ids=ids, bits=fraction_bits(counter))
    pairs = allowed(runner, baskets, Level(expected, Level(baskets.items)))
    given = {"pairs": pairs, "met": counter.pairs(), "items": baskets.items, "labels": dictionary.labels}
    return runner.step("patterns/controls/adjusted", patterns=runner.step("patterns/substitutes/shunned", **given))
