"""Splits frequent itemsets into rules. A rule has the columns key (its itemset's), antecedent (a key), count and
antecedent_count; its consequent's key is the XOR of the two keys."""

from sqlmine.mining.itemsets import Found
from sqlmine.mining.limits import Limits
from sqlmine.mining.subsets import subset_counts
from sqlmine.options import Options
from sqlmine.runner import Relation, Runner, Table
from sqlmine.templates import macro

_SHORT_ANTECEDENT = 2


def find_rules(runner: Runner, found: Found, options: Options) -> tuple[Relation, int]:
    """Rules that include all those asked for, and their number.

    Moving an item to the right never raises confidence, so consequents grow only from rules that held. When the
    question confines the left side instead, that side is grown, which is then the smaller search.
    """
    limits = Limits(runner, options)
    left_confined = options.antecedent or (options.max_antecedent or _SHORT_ANTECEDENT + 1) <= _SHORT_ANTECEDENT
    side = "antecedent" if left_confined and not (options.consequent or options.max_consequent) else "consequent"
    longest = found.lattice.longest
    steps = max(min(longest - 1, options.given.get(f"max_{side}", longest)), 1)
    tables: list[Table] = []
    for moved in range(steps):
        total = sum(table.rows for table in tables)
        runner.progress(f"Rules: {total:,} so far")
        tables.append(
            limits.build(
                "rules/grow",
                at_most=(tables[-1] if tables else found.known).rows * (longest - moved),
                room=(options.max_rows if side == "consequent" else limits.max_candidates) - total,
                refusal=limits.too_many("rules"),
                shorter=tables[-1] if tables else None,
                itemsets=found.itemsets,
                known=found.known,
                movable=found.baskets.items if side in options.given else None,
                side=side,
                confidence=options.min_confidence if side == "consequent" or moved == steps - 1 else None,
            )
        )
        if not tables[-1].rows:
            break
    rules = runner.union(tables)
    if sum(table.rows for table in tables) > options.max_rows:  # some were only steps towards rules that hold
        holds = macro("macros", "reaches", part="count", whole="antecedent_count", threshold=options.min_confidence)
        if runner.count(runner.filter(rules, holds)) > options.max_rows:
            raise limits.too_many("rules")
    if options.non_redundant:
        rules = _non_redundant(runner, rules, found.known)
    return rules, rules.rows if isinstance(rules, Table) else sum(table.rows for table in tables)


def _non_redundant(runner: Runner, rules: Relation, known: Table) -> Table:
    """Most redundant rules lose to a rule with one item less. Only the rest are held against every subset."""
    runner.progress("Dropping redundant rules")
    rules = runner.table("rules/unbeaten", rules=rules, known=known, subsets=runner.view("rules/one_less", known=known))
    antecedents = runner.table("rules/long_antecedents", rules=rules, known=known)
    subsets, _ = subset_counts(runner, antecedents, known, "--non-redundant")
    return runner.table("rules/unbeaten", rules=rules, known=known, subsets=subsets)
