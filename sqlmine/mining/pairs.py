"""Counts pairs. Every pair of frequent items is a candidate of level 2, so only those that occur are counted."""

import math
from dataclasses import dataclass
from typing import Any

from sqlmine.engines.base import Hints
from sqlmine.errors import LimitError
from sqlmine.mining.baskets import Baskets, length_counts
from sqlmine.mining.counting import BITS, item_bitmaps
from sqlmine.runner import Relation, Runner, Table

MAX_OCCURRENCES = 200_000_000_000
_MOST_BUCKETS = 2**22
_FEWEST_FOR_BUCKETS = 200_000
_LONG_BASKET = 300
_WORDS_A_PAIR = 6  # ANDing this many words costs as much as counting one occurrence of a pair


@dataclass(frozen=True)
class Pairs:
    """`counts` has a, b and count, with a < b, for at least the frequent pairs; None if they were not counted.

    `occurrences` has basket, a and b for those pairs, except in the `long` baskets.
    """

    counts: Table | None
    occurrences: Relation
    occurrence_count: int
    long: Relation | None


def count_pairs(runner: Runner, baskets: Baskets, method: str) -> Pairs:
    runner.progress("Counting pairs")
    table, lengths = baskets.table, baskets.lengths
    if baskets.anchor_limit:
        table = runner.keep(table, f"list_min(items) < {baskets.anchor_limit}")
        lengths = length_counts(runner, table)
    floor = 1 if runner.shared["absent"] else baskets.lowest_count  # "a and not b" is frequent when "a and b" is rare
    cutoff, set_aside = _long_baskets(dict(lengths), floor)
    short = {length: number for length, number in lengths.items() if length <= cutoff}
    size = sum(math.comb(length, 2) * number for length, number in short.items())
    occurrences: Relation = runner.view(
        "pairs/occurrences", baskets=table, cutoff=cutoff, anchor_limit=baskets.anchor_limit, lengths=short
    )
    long = runner.filter(table, f"len(items) > {cutoff}") if set_aside else None

    items_a_group = baskets.items.rows / max(baskets.groups.rows, 1)
    if (
        method != "scan"
        and items_a_group**2 / 2 * baskets.total / BITS < size * _WORDS_A_PAIR
        and not baskets.anchor_limit
    ):
        bitmaps = item_bitmaps(runner, baskets, words=8)
        counts = runner.table("pairs/from_bitmaps", bitmaps=bitmaps, items=baskets.items, words=8, floor=floor)
        runner.drop([bitmaps])
        return Pairs(counts, occurrences, size, long)
    if size > MAX_OCCURRENCES:
        raise LimitError(
            f"The baskets hold {size:,} pairs of frequent items, and the limit is {MAX_OCCURRENCES:,}. "
            "Check --basket, leave out the longest baskets with --where, or raise the support."
        )
    counts, occurrences = _count_occurrences(runner, baskets, occurrences, size, floor - set_aside)
    if long:
        counts = runner.table("pairs/add_long", pairs=counts, long=long, floor=floor)
    return Pairs(counts, occurrences, occurrences.rows if isinstance(occurrences, Table) else size, long)


def uncounted_pairs(runner: Runner, baskets: Baskets) -> Pairs:
    cutoff = max(baskets.lengths, default=0)
    view = runner.view(
        "pairs/occurrences", baskets=baskets.table, cutoff=cutoff, anchor_limit=0, lengths=baskets.lengths
    )
    return Pairs(None, view, baskets.pair_count, None)


def _long_baskets(lengths: dict[int, int], floor: int) -> tuple[int, int]:
    """A length past which baskets are set aside, and how many that is. The rest are counted at a lower threshold."""
    set_aside = 0
    for length in sorted(lengths, reverse=True):
        if length <= _LONG_BASKET or set_aside + lengths[length] > floor // 2:
            return length, set_aside
        set_aside += lengths[length]
    return 0, set_aside


def _count_occurrences(
    runner: Runner, baskets: Baskets, occurrences: Relation, size: int, floor: int
) -> tuple[Table, Relation]:
    """Count in an array if all pairs fit in one. Otherwise count buckets first, then the frequent ones' pairs."""
    all_pairs = math.comb(baskets.id_limit, 2)
    wanted = 4 * size // floor
    if all_pairs <= min(size, _MOST_BUCKETS):
        buckets = max(all_pairs, 1)
    elif size >= _FEWEST_FOR_BUCKETS and floor > 2 and wanted <= 4 * _MOST_BUCKETS:
        buckets = min(wanted, _MOST_BUCKETS - 2) | 1
    else:
        return runner.table("pairs/counts", occurrences=occurrences, floor=floor), occurrences
    keyed: dict[str, Any] = {"buckets": buckets, "id_limit": baskets.id_limit, "occurrences": occurrences}
    frequent = runner.table("pairs/buckets", hints=Hints(dense_keys=buckets), floor=floor, **keyed)
    if buckets >= all_pairs:
        return runner.table("pairs/from_buckets", frequent=frequent), occurrences
    kept = runner.table("pairs/in_buckets", frequent=frequent, **keyed)
    return runner.table("pairs/counts", occurrences=kept, floor=floor), kept
