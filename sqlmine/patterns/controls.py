"""Fair lifts: a pattern's count beside what its two sides would give by chance, stratum by stratum."""

from sqlmine.counting import Counter
from sqlmine.db.steps import Relation, Table
from sqlmine.items.shapes import Lines
from sqlmine.items.strata import strata_of
from sqlmine.patterns.measures import RULE_KEYS
from sqlmine.search.itemsets import Found


def by_stratum(counter: Counter, lines: Lines, sets: Relation, *, by_size: bool) -> Table:
    """The columns set_id, stratum, count and total, for each stratum in which one of the sets occurs."""
    strata = strata_of(counter.runner, lines, counter.baskets, by_size=by_size)
    return counter.runner.table("patterns/controls/by_stratum", held=counter.baskets_of(sets), strata=strata)


def fraction_bits(counter: Counter) -> int:
    """Expected counts are added as whole numbers, with so many bits after the point. So their order is no matter."""
    return 62 - counter.baskets.total.bit_length()


def add_controls(found: Found, lines: Lines, rules: Relation, *, by_size: bool) -> Relation:
    counter, runner = found.counter, found.counter.runner
    sides = runner.table("patterns/controls/sides", rules=rules, known=found.known)
    counts = by_stratum(counter, lines, sides, by_size=by_size)
    expected = runner.table("patterns/controls/of_rules", rules=rules, counts=counts, bits=fraction_bits(counter))
    rows = runner.step(
        "patterns/with_columns", patterns=rules, added=expected, columns=["expected_count"], on=RULE_KEYS
    )
    return runner.step("patterns/controls/adjusted", patterns=rows)
