"""Counts given itemsets on all baskets, and finds the baskets that hold them.

`sets` has the columns grp and items, a list of ids. It takes the place of join and prune: each level holds the
prefixes of that length.
"""

from collections.abc import Iterator
from dataclasses import replace

from sqlmine.mining.baskets import Baskets
from sqlmine.mining.counting import Bitmaps, make_counter
from sqlmine.mining.plans import choose_plan
from sqlmine.runner import Relation, Runner, Table


def _prefix_levels(runner: Runner, baskets: Baskets, sets: Relation) -> Iterator[tuple[int, Table]]:
    level, length = runner.table("levels/singles", items=baskets.items, given=sets), 1
    while level.rows or length == 1:
        yield length, level
        length += 1
        level = runner.table("levels/prefixes", sets=sets, parents=level, length=length)


def count_given(runner: Runner, baskets: Baskets, sets: Relation, method: str = "auto") -> list[Table]:
    """The levels, with every prefix counted."""
    plan = choose_plan(runner, baskets, sets, method)
    counted: list[Table] = []
    counter = make_counter(runner, baskets, plan, sets)
    for length, level in _prefix_levels(runner, baskets, sets):
        runner.progress(f"Counting {level.rows:,} itemsets of length {length} on all baskets")
        if counted:
            counter.descend(counted[-1], length - 1, level)
        counted.append(counter.count(level, length) if counted else level)
    counter.close()
    return counted


def covers(runner: Runner, baskets: Baskets, sets: Relation) -> Relation:
    """The set_id and basket for each basket that holds one of the sets, which also have the column set_id."""
    runner.progress("Finding the baskets of each pattern")
    bitmaps = Bitmaps(runner, baskets, replace(choose_plan(runner, baskets, sets, "auto"), traced=True), sets)
    found = []
    for length, level in _prefix_levels(runner, baskets, sets):
        bitmaps.descend(level, length)
        found.append(bitmaps.words_of(level, sets))
    bitmaps.close()
    return runner.view("counting/covers", bits=runner.union(found), numbering=bitmaps.numbering, **bitmaps.layout)
