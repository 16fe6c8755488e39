"""Counts pairs. Every pair of frequent items is a candidate of level 2, so only those that occur are counted."""

import math
from dataclasses import dataclass, replace

from sqlmine.engines.base import Hints
from sqlmine.errors import LimitError
from sqlmine.mining.baskets import Baskets
from sqlmine.mining.bitmaps import BITS, USUAL_WORDS, Plan, vertical_bitmaps, vertical_words
from sqlmine.mining.occurrences import Occurrences, find_occurrences
from sqlmine.runner import Runner, Table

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
    bitmaps: Table | None = None  # every item's vertical bitmap, if the pairs were counted on those


def count_pairs(runner: Runner, baskets: Baskets, method: str) -> Pairs:
    runner.progress("Counting pairs")
    floor = 1 if runner.shared["absent"] else baskets.lowest_count  # "a and not b" is frequent when "a and b" is rare
    occurrences = find_occurrences(runner, baskets, floor // 2)
    words = float(runner.one("pairs/bitmap_words", items=baskets.items, row=BITS * USUAL_WORDS)[0] or 0) / BITS
    if method != "scan" and not baskets.anchor_limit and words < occurrences.size * _WORDS_A_PAIR:
        row = vertical_words(baskets)
        bitmaps = vertical_bitmaps(runner, baskets, Plan("vertical", row), None)
        counts = runner.table("pairs/from_bitmaps", bitmaps=bitmaps, items=baskets.items, words=row, floor=floor)
        return Pairs(counts, occurrences, bitmaps)
    if occurrences.size > MAX_OCCURRENCES:
        raise LimitError(
            f"The baskets hold {occurrences.size:,} pairs of frequent items, and the limit is {MAX_OCCURRENCES:,}. "
            "Check --basket, leave out the longest baskets with --where, or raise the support."
        )

    lowered = floor - occurrences.set_aside  # the long baskets may hold the pair too
    pair_limit = baskets.pair_limit
    fills_an_array = pair_limit <= min(occurrences.size / _OCCURRENCES_A_CELL, _MOST_IN_AN_ARRAY)
    if runner.engine.sifts and not fills_an_array and (buckets := _bucket_count(occurrences.size, lowered)):
        frequent = runner.table(
            "pairs/buckets", Hints(dense_keys=buckets), occurrences=occurrences, buckets=buckets, floor=lowered
        )
        wanted = runner.lookup(frequent, "bucket", below=buckets)
        kept = runner.table(
            "pairs/sifted", Hints(any_order=True), occurrences=occurrences, wanted=wanted, buckets=buckets
        )
        occurrences = replace(occurrences, relation=kept, size=kept.rows, sifted=True)
    array = pair_limit if pair_limit <= min(occurrences.size, _MOST_IN_AN_ARRAY) else 0
    counts = runner.table("pairs/counts", Hints(dense_keys=array), occurrences=occurrences, array=array, floor=lowered)
    if occurrences.long:
        counts = runner.table("pairs/add_long", pairs=counts, long=occurrences.long, floor=floor)
    return Pairs(counts, occurrences)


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
