"""Counts pairs. Every pair of frequent items is a candidate of level 2, so only those that occur are counted."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sqlmine.counting.bitmaps import vertical_bitmaps
from sqlmine.counting.occurrences import Occurrences, find_occurrences, lookup, pair_limit
from sqlmine.counting.plans import BITS, USUAL_WORDS, Plan, vertical_words
from sqlmine.db.engine import Hints
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Table
from sqlmine.items.baskets import Baskets
from sqlmine.model.errors import LimitError

MAX_OCCURRENCES = 200_000_000_000
_MOST_IN_AN_ARRAY = 2**22 - 3
_MOST_QUICK_BUCKETS = 1_048_573  # DuckDB joins on keys below 2^20 through an array; this is a prime
_OCCURRENCES_A_CELL = 4
_FEWEST_TO_SIFT = 200_000
_WORDS_A_PAIR = 6  # ANDing this many words costs as much as counting one occurrence of a pair


@dataclass(frozen=True)
class Pairs:
    """`counts` has a, b and count, with a < b, for at least the frequent pairs."""

    counts: Table
    occurrences: Occurrences
    #: Every item's vertical bitmap, under the words in its chunks, if the pairs were counted on those.
    bitmaps: Mapping[int, Table] = field(default_factory=dict)


def count_pairs(runner: Runner, baskets: Baskets, method: str) -> Pairs:
    runner.progress("Counting pairs")
    floor = 1 if baskets.ids.absent else baskets.lowest_count  # "a and not b" is frequent when "a and b" is rare
    occurrences = find_occurrences(runner, baskets, floor // 2)
    if method != "scan" and not baskets.ids.anchor_limit and _is_dense(runner, baskets, occurrences):
        row = vertical_words(baskets.mean_total)
        bitmaps = vertical_bitmaps(runner, baskets, Plan("vertical", row), None)
        counts = runner.table(
            "counting/pairs/from_bitmaps", bitmaps=bitmaps, items=baskets.items, words=row, floor=floor
        )
        return Pairs(counts, occurrences, {row: bitmaps})
    if occurrences.size > MAX_OCCURRENCES:
        raise LimitError(
            f"The baskets hold {occurrences.size:,} pairs of frequent items, and the limit is {MAX_OCCURRENCES:,}. "
            "Check --basket, leave out the longest baskets with --where, or raise the support."
        )

    lowered = floor - occurrences.set_aside  # the long baskets may hold the pair too
    limit = pair_limit(baskets.ids)
    fills_an_array = limit <= min(occurrences.size / _OCCURRENCES_A_CELL, _MOST_IN_AN_ARRAY)
    if (
        runner.engine.capacity.has_arrays
        and not fills_an_array
        and (buckets := _bucket_count(occurrences.size, lowered))
    ):
        frequent = runner.table(
            "counting/pairs/buckets", Hints(dense_keys=buckets), occurrences=occurrences, buckets=buckets, floor=lowered
        )
        wanted = lookup(runner, frequent, "bucket", below=buckets)
        kept = runner.table(
            "counting/pairs/sifted", Hints(any_order=True), occurrences=occurrences, wanted=wanted, buckets=buckets
        )
        occurrences = replace(occurrences, relation=kept, size=kept.rows, sifted=True)
    array = limit if limit <= min(occurrences.size, _MOST_IN_AN_ARRAY) else 0
    counts = runner.table(
        "counting/pairs/counts", Hints(dense_keys=array), occurrences=occurrences, array=array, floor=lowered
    )
    if occurrences.long:
        counts = runner.table("counting/pairs/add_long", pairs=counts, long=occurrences.long, floor=floor)
    return Pairs(counts, occurrences)


def _is_dense(runner: Runner, baskets: Baskets, occurrences: Occurrences) -> bool:
    [bits] = runner.one("counting/pairs/bitmap_words", items=baskets.items, row=BITS * USUAL_WORDS)
    return float(bits or 0) / BITS < occurrences.size * _WORDS_A_PAIR


def _bucket_count(size: int, floor: int) -> int:
    """So many buckets that the average one is well below the threshold; 0 if sifting would not pay."""
    if size < _FEWEST_TO_SIFT or floor <= 2 or size / floor > _MOST_IN_AN_ARRAY:
        return 0
    most = _MOST_QUICK_BUCKETS if size / floor < 0.8 * _MOST_QUICK_BUCKETS else _MOST_IN_AN_ARRAY - 100
    return _prime_from(min(4 * size // floor, most))


def _prime_from(number: int) -> int:
    number = max(number, 3) | 1
    while any(number % divisor == 0 for divisor in range(3, math.isqrt(number) + 1, 2)):
        number += 2
    return number
