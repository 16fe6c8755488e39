"""Measures that need all 2^k subsets of an itemset, and the two of them that prune the search."""

from sqlmine.counting import Level, listed
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Step
from sqlmine.items.baskets import Baskets, Ids, length_counts
from sqlmine.model.errors import LimitError
from sqlmine.model.specs import Strength
from sqlmine.search.apriori import Condition
from sqlmine.search.lattice import Lattice

MAX_SUBSETS = 500_000_000
MAX_LENGTH = 24


def subset_counts(runner: Runner, itemsets: Relation, known: Relation, ids: Ids, purpose: str) -> Step:
    """Each itemset's non-empty subsets, with the columns key, mask, subset and count."""
    lengths = length_counts(runner, itemsets)
    longest = max(lengths, default=1)
    if longest > MAX_LENGTH or sum(number << length for length, number in lengths.items()) > MAX_SUBSETS:
        raise LimitError(
            f"{purpose} needs every subset of each itemset, and these have up to {longest} items. The limits are "
            f"{MAX_LENGTH} items and {MAX_SUBSETS:,} subsets in all. Set --max-len, or raise the support."
        )
    return runner.step("search/subsets", itemsets=itemsets, known=known, longest=longest, ids=ids)


def strength_conditions(baskets: Baskets, strength: Strength) -> list[Condition]:
    def condition(level: Level, lattice: Lattice) -> Level:
        runner = lattice.runner
        itemsets, known = listed(runner, [level]), listed(runner, [*lattice.parts, level])
        subsets = subset_counts(runner, itemsets, known, baskets.ids, "--min-jaccard or --min-collective-strength")
        counts = runner.step("search/item_counts", itemsets=itemsets, items=baskets.items)
        facts = runner.step(
            "search/itemset_facts", item_counts=counts, longest=level.length, subsets=subsets, cells=None
        )
        return level.within(runner.table("search/strong", level=level, facts=facts, strength=strength))

    return [condition] if strength else []
