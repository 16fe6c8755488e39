"""Fair lifts: a pattern's count beside what its two sides would give by chance, stratum by stratum."""

from sqlmine.counting import Counter
from sqlmine.db.steps import Relation, Table
from sqlmine.items.dictionary import Dictionary
from sqlmine.items.strata import strata_of
from sqlmine.patterns.measures import RULE_KEYS
from sqlmine.search.itemsets import Found


def by_stratum(counter: Counter, dictionary: Dictionary, sets: Relation, *, by_size: bool) -> Table:
    """The columns set_id, stratum, count and total, for each stratum in which one of the sets occurs."""
    strata = strata_of(dictionary, counter.baskets, by_size=by_size)
    return counter.runner.table(
        "patterns/controls/by_stratum", counts=counter.count_by_stratum(sets, strata), strata=strata
    )


def fraction_bits(counter: Counter) -> int:
    """Expected counts are added as whole numbers, with so many bits after the point. So their order is no matter."""
    return 62 - counter.baskets.total.bit_length()


def add_controls(found: Found, dictionary: Dictionary, rules: Relation, *, by_size: bool) -> Relation:
    counter, runner = found.counter, found.counter.runner
    sides = runner.table("patterns/controls/sides", rules=rules, known=found.known)
    counts = by_stratum(counter, dictionary, sides, by_size=by_size)
    expected = runner.table("patterns/controls/of_rules", rules=rules, counts=counts, bits=fraction_bits(counter))
    rows = runner.step(
        "patterns/with_columns", patterns=rules, added=expected, columns=["expected_count"], on=RULE_KEYS
    )
    return runner.step("patterns/controls/adjusted", patterns=rows)
