"""Where pairs of items occur. Both counting pairs and projecting baskets start here."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.items.baskets import Baskets, Ids, length_counts

_LONG_BASKET = 300
_MOST_SET_ASIDE = 64
_PAIRS_A_LANE, _BASKETS_A_LANE, _MOST_LANES = 250_000, 250_000, 8


@dataclass(frozen=True)
class Occurrences:
    """`relation` has basket and pair (its number), for each pair in each basket but the `long` ones.

    Once `sifted`, it has only the pairs that could matter.
    """

    relation: Relation
    size: int
    long: Relation | None
    set_aside: int
    source: Baskets  # with the table and the lengths of only those whose pairs are listed
    sifted: bool = False


def find_occurrences(runner: Runner, baskets: Baskets, most_set_aside: int) -> Occurrences:
    """With anchors, only of the pairs that hold one."""
    table, lengths = baskets.table, baskets.lengths
    if baskets.ids.anchor_limit:
        table = runner.keep(table, f"list_min(items) < {baskets.ids.anchor_limit}")
        lengths = length_counts(runner, table)
    cutoff, set_aside = _long_baskets(lengths, min(most_set_aside, _MOST_SET_ASIDE))
    short = {length: number for length, number in lengths.items() if length <= cutoff}
    size = sum(math.comb(length, 2) * number for length, number in short.items())
    view = runner.step(
        "counting/pairs/occurrences",
        baskets=table,
        cutoff=cutoff if set_aside else None,
        ids=baskets.ids,
        lanes=min(runner.engine.capacity.threads, _MOST_LANES, size // _PAIRS_A_LANE)
        if baskets.total < _BASKETS_A_LANE
        else 1,
    )
    long = runner.filter(table, f"len(items) > {cutoff}") if set_aside else None
    return Occurrences(view, size, long, set_aside, replace(baskets, table=table, lengths=short))


def _long_baskets(lengths: Mapping[int, int], most: int) -> tuple[int, int]:
    """A length past which baskets hold too many pairs to list, and how many baskets that sets aside."""
    set_aside = 0
    for length in sorted(lengths, reverse=True):
        if length <= _LONG_BASKET or set_aside + lengths[length] > most:
            return length, set_aside
        set_aside += lengths[length]
    return 0, set_aside


def pair_limit(ids: Ids) -> int:
    """Every pair's number is below this; see sql/counting/pairs/macros.sql."""
    return max(ids.limit**2 // 2, 1)


def lookup(runner: Runner, relation: Relation, key: str, *columns: str, below: int) -> Relation:
    """A small table's rows with a key, which is at least 0 and less than `below`, as the side of a join to hash."""
    return runner.step("counting/lookup", relation=relation, key=key, columns=columns, below=below)
