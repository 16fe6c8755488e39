"""Measures that need all 2^k subsets of an itemset, and the two of them that prune the search."""

from sqlmine.errors import LimitError
from sqlmine.mining.baskets import Baskets
from sqlmine.mining.lattice import Lattice
from sqlmine.mining.search import Condition
from sqlmine.options import Options
from sqlmine.runner import Relation, Runner, Table

MAX_SUBSETS = 500_000_000
MAX_LENGTH = 24


def subset_counts(runner: Runner, itemsets: Relation, known: Relation, purpose: str) -> tuple[str, int]:
    """A view of each itemset's non-empty subsets (key, mask, subset, count), and the longest itemset's length."""
    lengths = dict(runner.fetch("baskets/lengths", baskets=itemsets))
    longest = max(lengths, default=1)
    if longest > MAX_LENGTH or sum(number << length for length, number in lengths.items()) > MAX_SUBSETS:
        raise LimitError(
            f"{purpose} needs every subset of each itemset, and these have up to {longest} items. The limits are "
            f"{MAX_LENGTH} items and {MAX_SUBSETS:,} subsets in all. Set --max-len, or raise the support."
        )
    return runner.view("measures/subsets", itemsets=itemsets, known=known, longest=longest), longest


def measure_conditions(baskets: Baskets, options: Options) -> list[Condition]:
    def condition(level: Table, length: int, lattice: Lattice) -> Table:
        runner = lattice.runner
        known = runner.union([*lattice.tables(), level])
        subsets, _ = subset_counts(runner, level, known, "--min-jaccard or --min-collective-strength")
        facts = runner.view(
            "measures/itemset_facts", itemsets=level, items=baskets.items, longest=length, subsets=subsets, cells=None
        )
        return runner.table("measures/strong", level=level, facts=facts, length=length, options=options)

    return [condition] if options.prunes_by_measure else []
