"""Adds to patterns the measures that a run uses. The formulas are in sql/patterns/."""

import math
from collections.abc import Callable, Set

from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.model.kinds import ITEMSETS, NO_FORMULA, P_VALUES, RULE_COUNTS, RULES, ResultKind
from sqlmine.search.itemsets import Found
from sqlmine.search.strength import subset_counts

#: The columns that tell one rule from another.
RULE_KEYS = ["key", "antecedent_key"]
#: The measures of an itemset that need the counts of all its subsets.
FROM_SUBSETS = ("jaccard", "chi_square", "collective_strength")
_TERMS_A_BLOCK = 16
_STIRLING_RESTS = [0.0] + [math.lgamma(x + 1) - x * math.log(x) + x for x in range(1, 12)]


def measure_rules(
    runner: Runner, rules: Relation, used: Set[str], frequent_items: Relation | None = None, longest: int = 0
) -> Relation:
    """`frequent_items` and `longest`, the most items in a rule, are for p_adjusted."""
    if not used.isdisjoint(P_VALUES):
        rules = with_p_values(runner, rules)
    if "p_adjusted" in used and frequent_items:
        rules = with_p_adjusted(
            runner, rules, frequent_items, longest, lambda length: (2**length - 2) * 2 ** (length - 1)
        )
    return runner.step("patterns/measured", kind=RULES, patterns=rules, measures=formulas_of(RULES, used))


def formulas_of(kind: ResultKind, used: Set[str]) -> list[str]:
    """The measures in use that sql/patterns/measured.sql computes."""
    return [name for name in (*kind.columns, *kind.measures) if name in used - {"length", *RULE_COUNTS, *NO_FORMULA}]


def with_p_values(runner: Runner, rules: Relation) -> Relation:
    runner.progress("Testing significance")
    p_values = runner.table("patterns/p_values", rules=rules, small=_STIRLING_RESTS, block=_TERMS_A_BLOCK)
    return runner.step("patterns/with_columns", patterns=rules, added=p_values, columns=["p_value"], on=RULE_COUNTS)


def with_p_adjusted(
    runner: Runner, rows: Relation, items: Relation, longest: int, tests: Callable[[int], int]
) -> Relation:
    """Any itemset of a group's `items` could have been found. One of some length stands for so many `tests`."""
    sizes = [size for (size,) in runner.fetch("patterns/group_items", items=items)] or [0]
    layers = [
        (size, length, float(min(math.comb(size, length) * tests(length), 10**300)))
        for size in sizes
        for length in range(1, max(longest, 1) + 1)
    ]
    return runner.step("patterns/p_adjusted", rules=rows, items=items, layers=layers)


def with_improvement(found: Found, rules: Relation) -> Relation:
    runner, known = found.counter.runner, found.known
    antecedents = runner.table("patterns/antecedents", rules=rules, known=known)
    subsets = subset_counts(runner, antecedents, known, found.counter.baskets.ids, "The measure improvement")
    rivals = runner.table("patterns/improvement", rules=rules, known=known, subsets=subsets)
    return runner.step("patterns/with_columns", patterns=rules, added=rivals, columns=["improvement"], on=RULE_KEYS)


def measure_itemsets(named: Relation, found: Found, used: Set[str]) -> Relation:
    runner, baskets = found.counter.runner, found.counter.baskets
    formulas = [name for name in ITEMSETS.measures if name in used]
    if formulas:
        itemsets = found.itemsets
        counts = runner.step("search/item_counts", itemsets=itemsets, items=baskets.items)
        longest = runner.aggregate(itemsets, "max(length)")[0] or 1
        subsets = cells = None
        columns = ["commonest", "all_expected", "none_expected"]
        if not used.isdisjoint(FROM_SUBSETS):
            purpose = "Each of jaccard, chi_square and collective_strength"
            subsets = subset_counts(runner, itemsets, found.known, baskets.ids, purpose)
            columns.append("with_any")
        if "chi_square" in formulas:
            cells = runner.table(
                "patterns/chi_square", item_counts=runner.keep(counts), subsets=subsets, longest=longest
            )
            columns.append("cells_chi_square")
        facts = runner.table("search/itemset_facts", item_counts=counts, subsets=subsets, cells=cells, longest=longest)
        named = runner.step("patterns/with_columns", patterns=named, added=facts, columns=columns, on=["key"])
    return runner.step("patterns/measured", kind=ITEMSETS, patterns=named, measures=formulas_of(ITEMSETS, used))
