"""Counts pairs. Every pair of frequent items is a candidate of level 2, so only those that occur are counted.

A short basket has its pairs listed. A long one is cheaper as a bit in each of its items' bitmaps.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlmine.counting.bitmaps import ItemBitmaps, lookup, of_every_item, pair_limit
from sqlmine.counting.plans import LINE, OCCURRENCE, chunking
from sqlmine.db.engine import Capacity, Hints
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation, Table
from sqlmine.items.baskets import Baskets
from sqlmine.model.errors import LimitError

MAX_OCCURRENCES = 200_000_000_000
_MOST_IN_AN_ARRAY = 2**22
_MOST_TO_LOOK_UP = 2**20  # DuckDB joins on keys below this through an array
_OCCURRENCES_A_CELL = 4
_FEWEST_TO_SIFT = 200_000
_PAIRS_A_LANE, _BITMAPS_A_LANE = 250_000, 300
_SPLITTING = 10_000_000  # the nanoseconds that the further statements take
_ADDING = 100  # the two counts of a pair


@dataclass(frozen=True)
class Pairs:
    """`counts` has a, b and count, with a < b, for at least the frequent pairs."""

    counts: Table
    bitmaps: ItemBitmaps | None = None  # of every item in every basket, if the pairs were counted on those


def count_pairs(runner: Runner, baskets: Baskets, *, may_use_bitmaps: bool = True) -> Pairs:
    runner.progress("Counting pairs")
    capacity, ids = runner.engine.capacity, baskets.ids
    floor = 1 if ids.absent else baskets.lowest_count  # "a and not b" is frequent when "a and b" is rare
    if ids.anchor_limit:
        baskets = baskets.within(runner, runner.keep(baskets.table, f"list_min(items) < {ids.anchor_limit}"))
    longest = max(baskets.lengths, default=0)
    cutoff = longest
    if may_use_bitmaps and not ids.anchor_limit and longest > 1:
        possible, groups = runner.one("counting/pairs/possible", items=baskets.items, ids=ids)
        few = (floor - 1) // 2 // (baskets.heaviest or 1)
        cutoff = longest_to_list(baskets.lengths, float(possible or 0), groups or 1, few, capacity)
    if cutoff >= longest:
        return Pairs(_by_listing(runner, baskets, floor))

    long, short = (_of_lengths(runner, baskets, cutoff, is_long) for is_long in (True, False))
    width = chunking(long.rows / groups, (long.heaviest or 1).bit_length(), capacity)[1]
    bitmaps = of_every_item(runner, long, width)
    # A pair that is rare in the short baskets cannot be made frequent by a few long ones.
    are_few = long.rows <= few
    listed = _by_listing(runner, short, floor - long.rows * (long.heaviest or 1) if are_few else 1) if cutoff else None
    anded = runner.step(
        "counting/pairs/from_bitmaps",
        bitmaps=bitmaps.table,
        firsts=runner.spread(bitmaps.table, "address", bitmaps.table.rows, _BITMAPS_A_LANE, to_join=True),
        layout=bitmaps.layout,
        items=baskets.items,
        pairs=listed if are_few else None,
    )
    if not listed:
        return Pairs(runner.keep(anded, f"count >= {floor}"), bitmaps)
    return Pairs(runner.table("counting/pairs/summed", parts=runner.union([listed, anded]), floor=floor))


def longest_to_list(lengths: Mapping[int, int], possible: float, groups: int, few: int, capacity: Capacity) -> int:
    """The length past which baskets become bits; 0 for all of them.

    There are `possible` pairs of items, and each is ANDed, unless the long baskets are only a `few`.
    """
    listing: float = OCCURRENCE * sum(math.comb(length, 2) * number for length, number in lengths.items())
    costs, long, building = {max(lengths): listing}, 0, 0
    descending = sorted(lengths, reverse=True)
    for length, cutoff in zip(descending, [*descending[1:], 0], strict=True):
        long += lengths[length]
        listing -= OCCURRENCE * math.comb(length, 2) * lengths[length]
        building += LINE * length * lengths[length]
        anded = min(possible, listing / OCCURRENCE / few) if cutoff and long <= few else possible
        splitting = _SPLITTING + anded * _ADDING if cutoff else 0
        costs[cutoff] = listing + building + splitting + anded * chunking(long / groups, 1, capacity)[0]
    return min(costs, key=costs.__getitem__)


def _of_lengths(runner: Runner, baskets: Baskets, cutoff: int, is_long: bool) -> Baskets:
    if is_long and not cutoff:
        return baskets
    lengths = {length: number for length, number in baskets.lengths.items() if (length > cutoff) == is_long}
    table: Relation = runner.filter(baskets.table, f"len(items) {'>' if is_long else '<='} {cutoff}")
    if is_long:
        table = runner.step("items/renumbered", baskets=table, columns=["grp", *["weight"] * baskets.weighted, "items"])
    return replace(baskets, table=table, lengths=lengths)


def _by_listing(runner: Runner, baskets: Baskets, floor: int) -> Table:
    size, limit, items = baskets.pair_count, pair_limit(baskets.ids), baskets.ids.limit
    if size > MAX_OCCURRENCES:
        raise LimitError(
            f"The baskets hold {size:,} pairs of frequent items, and the limit is {MAX_OCCURRENCES:,}. "
            "Check --basket, leave out the longest baskets with --where, or raise the support."
        )
    given = {"baskets": baskets, "floor": floor}
    fills_an_array = limit + items <= min(size / _OCCURRENCES_A_CELL, _MOST_IN_AN_ARRAY)
    if runner.engine.capacity.has_arrays and not fills_an_array and (cells := shared_cells(size, floor, items)):
        occurrences = _occurrences(runner, baskets, cells)
        frequent = runner.table(
            "counting/pairs/buckets", Hints(dense_keys=cells + items), occurrences=occurrences, **given
        )
        frequent_cells = lookup(runner, frequent, "cell", below=cells + items)
        return runner.table("counting/pairs/sifted", occurrences=occurrences, frequent=frequent_cells, **given)
    hints = Hints(dense_keys=limit + items if limit + items <= min(size, _MOST_IN_AN_ARRAY) else 0)
    return runner.table(
        "counting/pairs/counts", hints, occurrences=_occurrences(runner, baskets, limit), rows=baskets.table, **given
    )


def _occurrences(runner: Runner, baskets: Baskets, cells: int) -> Relation:
    fewest = baskets.rows * _PAIRS_A_LANE // max(baskets.pair_count, 1)
    rows = runner.spread(baskets.table, "basket", baskets.rows, fewest)
    type = "integer" if cells + baskets.ids.limit < 2**31 else "bigint"
    return runner.step("counting/pairs/occurrences", rows=rows, baskets=baskets, cells=cells, type=type)


def shared_cells(occurrences: int, floor: int, items: int) -> int:
    """So many cells that the average one is well below the threshold; 0 if sifting pairs by cell would not pay."""
    needed = occurrences / max(floor, 1)
    if occurrences < _FEWEST_TO_SIFT or floor <= 2 or max(needed, 2 * items) > _MOST_IN_AN_ARRAY:
        return 0
    most = _MOST_TO_LOOK_UP if max(needed, 2 * items) < 0.8 * _MOST_TO_LOOK_UP else _MOST_IN_AN_ARRAY
    return _prime_from(min(max(int(4 * needed), items), most - items - 200))


def _prime_from(number: int) -> int:
    number = max(number, 3) | 1
    while any(number % divisor == 0 for divisor in range(3, math.isqrt(number) + 1, 2)):
        number += 2
    return number
