"""Mines a sample of the baskets under a lowered threshold, then counts its finds on all of them."""

import math
from collections.abc import Sequence
from dataclasses import replace

from sqlmine.errors import InputError
from sqlmine.mining.baskets import Baskets, length_counts
from sqlmine.mining.given import count_given
from sqlmine.mining.lattice import Lattice
from sqlmine.mining.pairs import count_pairs
from sqlmine.mining.search import Condition, Search
from sqlmine.options import Options
from sqlmine.runner import Runner

_DRAWS = 2**30


def lowered_count(min_count: int, share: float, miss_probability: float) -> int:
    """The highest count that an itemset of `min_count` baskets misses in the sample with at most that probability."""
    if share >= 1:
        return min_count
    mean = min_count * share
    count, below = max(0, int(mean - 40 * math.sqrt(mean))), 0.0  # the binomial has no mass further down
    while count < min_count:
        ways = math.lgamma(min_count + 1) - math.lgamma(count + 1) - math.lgamma(min_count - count + 1)
        below += math.exp(ways + count * math.log(share) + (min_count - count) * math.log1p(-share))
        if below > miss_probability:
            break
        count += 1
    return count


def mine_sample(
    runner: Runner, baskets: Baskets, options: Options, conditions: Sequence[Condition]
) -> tuple[Lattice, bool]:
    """The confirmed itemsets, and whether the length limit ended the search."""
    sample, lowered = _draw(runner, baskets, options)
    search = Search(runner, sample, options)
    found = search.run(lambda: count_pairs(runner, sample, options.counting))
    sets = runner.table("levels/itemsets", levels=found.tables())
    runner.drop(found.tables(2))

    lattice = Lattice(runner, "Counting on all baskets" if options.trace else None)
    with lattice.working_on(1) as stats:
        stats.joined = stats.candidates = baskets.node_count
        lattice.add(1, runner.table("levels/singles", items=baskets.items, given=False))
        counted = count_given(runner, baskets, sets, options.counting)
    false_finds = 0
    for length, level in enumerate(counted[1:], 2):
        with lattice.working_on(length) as stats:
            stats.joined, stats.candidates = found.levels[length].joined, level.rows
            lattice.candidates[length] = [level]
            frequent = runner.table("levels/confirmed", level=level, items=baskets.items)
            false_finds += level.rows - frequent.rows
            for condition in conditions:
                frequent = condition(frequent, length, lattice)
            lattice.add(length, frequent)
    counts = " to ".join(f"{count:,}" for count in sorted({min(lowered, default=0), max(lowered, default=0)}))
    runner.notes.append(
        f"Mined a sample of {sample.total:,} baskets at the lowered count {counts}, "
        f"and dropped {false_finds:,} false finds on counting all baskets."
    )
    return lattice, search.cut_short


def _draw(runner: Runner, baskets: Baskets, options: Options) -> tuple[Baskets, list[int]]:
    share = float(options.sample or 1)
    thresholds = [count for (count,) in runner.fetch("baskets/thresholds", items=baskets.items)]
    lowered = {count: lowered_count(count, share, float(options.miss_probability)) for count in thresholds}
    if 0 in lowered.values():
        needed = 1 - float(options.miss_probability) ** (1 / min(thresholds))
        raise InputError(
            f"The sample is too small: at the count {min(thresholds):,} it would miss frequent itemsets more often "
            f"than --miss-probability allows. It needs --sample {min(1, math.ceil(needed * 1e4) / 1e4)} at the very "
            "least, or a higher support."
        )
    table = runner.keep(baskets.table, f"draw < {math.ceil(share * _DRAWS)}")
    groups = runner.table("baskets/sample_groups", sample=table, items=baskets.items, lowered=lowered)
    items = runner.table("baskets/items", baskets=table, nodes=baskets.items, groups=groups, flags={}, again=True)
    lowest = min(lowered.values(), default=1)
    sample = replace(
        baskets, table=table, items=items, groups=groups, lowest_count=lowest, lengths=length_counts(runner, table)
    )
    return sample, list(lowered.values())
