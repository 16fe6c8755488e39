"""Splits frequent itemsets into rules.

A rule has the columns key (its itemset's), antecedent (a key), count and antecedent_count. Its consequent's key is the
XOR of the two keys.
"""

from sqlmine.db.steps import Relation, Table
from sqlmine.model.specs import RuleFilter, SearchSpec
from sqlmine.search.itemsets import Found
from sqlmine.search.limits import Limits
from sqlmine.search.strength import subset_counts

_SHORT_ANTECEDENT = 2


def find_rules(found: Found, spec: SearchSpec, wanted: RuleFilter) -> tuple[Relation, int]:
    """Rules that include all those asked for, and their number.

    Moving an item to the right never raises confidence, so consequents grow only from rules that held. When the
    question confines the left side instead, that side is grown, which is then the smaller search.
    """
    runner, baskets, bounds = found.counter.runner, found.counter.baskets, spec.bounds
    limits, side, longest = Limits(runner, baskets, spec), _side_to_grow(spec), found.lattice.longest
    room = bounds.max_rows if side == "consequent" else limits.max_candidates
    steps = max(min(longest - 1, bounds.of_side(side) or longest), 1)
    tables: list[Table] = []
    total = 0
    while len(tables) < steps and (not tables or tables[-1].rows):
        runner.progress(f"Rules: {total:,} so far")
        shorter = tables[-1] if tables else None
        grown = runner.step(
            "patterns/rules",
            shorter=shorter,
            itemsets=found.itemsets,
            known=found.known,
            ids=baskets.ids,
            movable=baskets.items if side in spec.question.asked else None,
            side=side,
            confidence=wanted.min_confidence if side == "consequent" or len(tables) == steps - 1 else None,
        )
        at_most = (shorter or found.known).rows * (longest - len(tables))
        if at_most > room - total and runner.count(grown, up_to=room - total + 1) > room - total:
            raise limits.too_many("rules")
        tables.append(runner.keep(grown))
        total += tables[-1].rows
    rules = runner.union(tables)
    if total > bounds.max_rows:  # some were only steps towards rules that hold
        holds = runner.macro(
            "search/macros", "reaches", part="count", whole="antecedent_count", share=wanted.min_confidence
        )
        if runner.count(runner.filter(rules, holds)) > bounds.max_rows:
            raise limits.too_many("rules")
    if wanted.non_redundant:
        return (unbeaten := _non_redundant(found, rules)), unbeaten.rows
    return rules, total


def _side_to_grow(spec: SearchSpec) -> str:
    question, bounds = spec.question, spec.bounds
    left_confined = question.antecedent or (bounds.max_antecedent or _SHORT_ANTECEDENT + 1) <= _SHORT_ANTECEDENT
    return "antecedent" if left_confined and not (question.consequent or bounds.max_consequent) else "consequent"


def _non_redundant(found: Found, rules: Relation) -> Table:
    """Most redundant rules lose to a rule with one item less. Only the rest are held against every subset."""
    runner, ids, known = found.counter.runner, found.counter.baskets.ids, found.known
    runner.progress("Dropping redundant rules")
    one_less = runner.step("patterns/one_less", known=known, ids=ids)
    rules = runner.table("patterns/unbeaten", rules=rules, known=known, subsets=one_less)
    antecedents = runner.table("patterns/long_antecedents", rules=rules, known=known)
    subsets = subset_counts(runner, antecedents, known, ids, "--non-redundant")
    return runner.table("patterns/unbeaten", rules=rules, known=known, subsets=subsets)
