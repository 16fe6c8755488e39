"""--cover: a few rules that together explain an outcome, each judged on the baskets that those before it left."""

from collections.abc import Sequence

from sqlmine.counting import Counter, listed
from sqlmine.db.steps import Relation, Table
from sqlmine.items.baskets import Coding
from sqlmine.model.kinds import Order
from sqlmine.model.specs import Method
from sqlmine.search.itemsets import Found


def cover(found: Found, rules: Relation, columns: Sequence[str], order: Order, most: int) -> Relation:
    """The rules that are picked, with the columns of COVERING. Each round picks one in each group."""
    runner, counter, known = found.counter.runner, found.counter, found.known
    rules = runner.table("patterns/cover/candidates", rules=rules, order=order, columns=columns)
    sets = runner.table("patterns/cover/sets", rules=rules, known=known)
    counts: Relation = known
    picks: list[Table] = []
    while True:
        runner.progress(f"Picking rule {len(picks) + 1}")
        how = {"rules": rules, "groups": counter.baskets.groups, "columns": columns, "rank": len(picks) + 1}
        picks.append(runner.table("patterns/cover/pick", counts=counts, **how))
        if len(picks) == most or not picks[-1].rows:
            return runner.union(picks)
        explained = counter.baskets_of(runner.table("patterns/cover/antecedents", picks=picks[-1], sets=sets))
        left = runner.step("patterns/cover/left", baskets=counter.baskets.table, explained=explained)
        counter = Counter(runner, counter.baskets.part(runner, left, Coding(min_count=0)), Method())
        counts = runner.keep(listed(runner, counter.count_sets(sets)))
