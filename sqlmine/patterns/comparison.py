"""What rose or fell: the itemsets that are frequent on either of two sides, with their exact counts on both."""

from contextlib import suppress
from dataclasses import dataclass, replace

from sqlmine.counting import Counter, listed
from sqlmine.db.steps import Relation, Table
from sqlmine.items.baskets import Baskets, Counts, code_baskets
from sqlmine.items.dictionary import Dictionary
from sqlmine.items.sides import SIDES, on_side
from sqlmine.model.errors import InputError, LimitError
from sqlmine.model.specs import MAX_ROWS, SearchSpec
from sqlmine.patterns.measures import with_p_adjusted, with_p_values
from sqlmine.patterns.no_threshold import ROWS_UNASKED
from sqlmine.search.apriori import Apriori
from sqlmine.search.coder import Coder
from sqlmine.search.itemsets import Found, KeyCollision
from sqlmine.search.strength import subset_counts
from sqlmine.search.threshold import capped_lengths, find_threshold


@dataclass(frozen=True)
class Compared:
    """`rows` has grp, items (and labels) and the columns of a comparison. `sides` are the target and the baseline."""

    rows: Relation
    sides: list[Found]


def compare_sides(dictionary: Dictionary, spec: SearchSpec, *, non_redundant: bool, key_seed: int = 0) -> Compared:
    coder = Coder(dictionary, spec, key_seed)
    try:
        sides = _search(coder, None) if spec.support else _without_threshold(coder)
        return Compared(_rows(dictionary, sides, non_redundant), sides)
    except KeyCollision:
        return compare_sides(dictionary, spec, non_redundant=non_redundant, key_seed=key_seed + 1)


def _without_threshold(coder: Coder) -> list[Found]:
    """One is found on both sides together, and is the same share of each. On a small side, that may keep too much."""
    counts, bounds = find_threshold(coder).counts, coder.spec.bounds
    bounds = replace(bounds, max_rows=ROWS_UNASKED) if bounds.max_rows == MAX_ROWS else bounds
    for length in (bounds.max_len, *capped_lengths(bounds.max_len)):
        coder.spec = replace(coder.spec, bounds=replace(bounds, max_len=length))
        with suppress(LimitError):
            sides = _search(coder, counts)
            if length != bounds.max_len:
                coder.runner.notes.append(f"A side has too many itemsets at that share, so --max-len is {length}.")
            return sides
    raise LimitError("A side has too many pairs at the share that was found. Give --min-count or --min-support.")


def _search(coder: Coder, in_step: Counts | None) -> list[Found]:
    runner, lines, coding = coder.runner, coder.dictionary.lines, coder.coding
    whole = _coded(coder, in_step)
    sides = []
    for side in SIDES:
        baskets = whole.part(runner, runner.filter(whole.table, on_side(lines, side)), coding, in_step)
        if not baskets.total:
            raise InputError(
                f"The {side} has no basket, so there is nothing to compare. Check --target and --baseline."
            )
        counter = Counter(runner, baskets, coder.spec.method)
        sides.append(Found(coder, counter, Apriori(counter, coder.spec).run(), None))
    return sides


def _coded(coder: Coder, in_step: Counts | None) -> Baskets:
    """The baskets of both sides, with every item that could be frequent on one."""
    runner, lines, coding = coder.runner, coder.dictionary.lines, coder.coding
    if in_step or coding.min_support:
        found = runner.fetch("patterns/compare/lowest", lines=lines, coding=coding, in_step=in_step)
        coding = replace(coding, min_support=None, min_count=coder.dictionary.for_each_group(1) | dict(found))
    return code_baskets(runner, coder.dictionary, coding)


def _rows(dictionary: Dictionary, sides: list[Found], non_redundant: bool) -> Relation:
    runner, (target, baseline) = dictionary.runner, (side.counter.baskets for side in sides)
    counted = _on_both(sides, [side.known if non_redundant else side.itemsets for side in sides])
    groups = runner.table("patterns/compare/sizes", target=target.groups, baseline=baseline.groups)
    if non_redundant:
        subsets = subset_counts(runner, counted, counted, target.ids, "--non-redundant")
        asked = runner.union([side.itemsets for side in sides])
        counted = runner.table(
            "patterns/compare/unbeaten", itemsets=counted, subsets=subsets, groups=groups, asked=asked
        )
    named = runner.step("patterns/named", itemsets=counted, baskets=target, labels=dictionary.labels, flags=[])
    changes = runner.table(
        "patterns/compare/changes", named=named, counted=counted, groups=groups, labels=dictionary.labels
    )
    longest = max(side.lattice.longest for side in sides)
    # The smaller tail counts twice.
    return with_p_adjusted(
        runner, with_p_values(runner, changes), dictionary.nodes, longest, lambda length: 2 * 2**length
    )


def _on_both(sides: list[Found], itemsets: list[Table]) -> Table:
    """The columns key, grp, items, length, count (the target's) and baseline_count."""
    runner = sides[0].counter.runner
    counts = {}
    for name, side, own, others in zip(SIDES, sides, itemsets, reversed(itemsets), strict=True):
        missing = runner.table("patterns/compare/missing", own=own, others=others)
        recounted = listed(runner, side.counter.count_sets(missing))
        counts[name] = runner.step("patterns/compare/completed", own=own, missing=missing, recounted=recounted)
    counted = runner.table("patterns/compare/counts", **counts)
    if runner.aggregate(counted, "count(distinct key)")[0] < counted.rows:
        raise KeyCollision
    return counted
