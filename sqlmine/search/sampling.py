"""Mines a sample of the baskets under a lowered threshold, then counts its finds on all of them."""

import math
from collections.abc import Sequence

from sqlmine.counting import Counter, singles
from sqlmine.db.runner import Runner
from sqlmine.items.baskets import Baskets
from sqlmine.model.errors import InputError
from sqlmine.model.specs import Sampling, SearchSpec
from sqlmine.search.apriori import Apriori, Condition
from sqlmine.search.lattice import Lattice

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


def mine_sample(counter: Counter, spec: SearchSpec, conditions: Sequence[Condition]) -> Lattice:
    """The itemsets that a sample finds and all baskets confirm."""
    runner, baskets = counter.runner, counter.baskets
    sample, lowered = _draw(runner, baskets, spec.sampling)
    found = Apriori(Counter(runner, sample, spec.method), spec).run()
    sets = runner.keep(found.counted())
    runner.drop(part.relation for part in found.parts)

    lattice = Lattice(runner, spec.bounds.longest, "Counting on all baskets" * spec.trace, cut_short=found.cut_short)
    lattice.tried(1, baskets.node_count, baskets.node_count)
    lattice.add(singles(runner, baskets))
    false_finds = 0
    for level in counter.count_sets(sets)[1:]:
        lattice.tried(level.length, found.counts[level.length].joined, level.rows)
        lattice.candidates[level.length] = [level]
        frequent = level.within(runner.table("search/confirmed", level=level, items=baskets.items))
        false_finds += level.rows - frequent.rows
        for condition in conditions:
            frequent = condition(frequent, lattice)
        lattice.add(frequent)
    counts = " to ".join(f"{count:,}" for count in sorted({min(lowered, default=0), max(lowered, default=0)}))
    runner.notes.append(
        f"Mined a sample of {sample.total:,} baskets at the lowered count {counts}, "
        f"and dropped {false_finds:,} false finds on counting all baskets."
    )
    return lattice


def _draw(runner: Runner, baskets: Baskets, sampling: Sampling) -> tuple[Baskets, list[int]]:
    share = float(sampling.sample or 1)
    thresholds = [count for (count,) in runner.fetch("search/thresholds", items=baskets.items)]
    lowered = {count: lowered_count(count, share, float(sampling.miss_probability)) for count in thresholds}
    if 0 in lowered.values():
        needed = 1 - float(sampling.miss_probability) ** (1 / min(thresholds))
        raise InputError(
            f"The sample is too small: at the count {min(thresholds):,} it would miss frequent itemsets more often "
            f"than --miss-probability allows. It needs --sample {min(1, math.ceil(needed * 1e4) / 1e4)} at the very "
            "least, or a higher support."
        )
    sample = baskets.within(
        runner, runner.table("search/sample", baskets=baskets.table, below=math.ceil(share * _DRAWS))
    )
    groups = runner.table("search/sample_groups", sample=sample, items=baskets.items, lowered=lowered)
    return sample.recounted(runner, groups, {}), list(lowered.values())
