"""Mines when the user gave no threshold. Such a request should get an answer, and one of a sane size."""

from contextlib import suppress
from dataclasses import replace

from sqlmine.items.baskets import Counts
from sqlmine.model.errors import LimitError
from sqlmine.model.specs import MAX_ROWS
from sqlmine.patterns.miner import Mined, Miner
from sqlmine.search.itemsets import found_on_the_way
from sqlmine.search.threshold import TIES, Threshold, capped_lengths, find_threshold, lowest_to_find

ROWS_UNASKED, _ROWS_A_GROUP, _ROWS_A_TOP_ROW = 2_000_000, 20_000, 100


def mine_without_threshold(miner: Miner) -> Mined:
    if miner.by_count:
        return _commonest(miner, miner.ranking.top or 0)
    threshold = find_threshold(miner.coder)
    _bound_rows(miner, threshold)
    return _despite_ties(miner, threshold.counts, threshold)


def _bound_rows(miner: Miner, threshold: Threshold) -> None:
    if miner.spec.bounds.max_rows == MAX_ROWS:
        rows = max(_ROWS_A_GROUP, _ROWS_A_TOP_ROW * (miner.ranking.top or 0)) * len(threshold.counts)
        miner.bound(max_rows=min(max(ROWS_UNASKED, rows), MAX_ROWS))


def _despite_ties(miner: Miner, counts: Counts, threshold: Threshold | None = None) -> Mined:
    """If there are too many patterns, the threshold rises past the ties; or else the patterns are kept short."""
    try:
        return miner.at(counts)
    except LimitError as error:
        refusal = error
    with suppress(LimitError):
        if threshold and (raised := _past_ties(miner, threshold)):
            miner.runner.notes.append(f"{TIES}, so it was raised by one.")
            return raised
    for length in capped_lengths(miner.spec.bounds.longest):
        miner.bound(max_len=length)
        with suppress(LimitError):
            capped = miner.at(counts)
            miner.runner.notes.append(f"{TIES}, so --max-len is {length}.")
            return capped
    raise refusal


def _past_ties(miner: Miner, threshold: Threshold) -> Mined | None:
    """None if a group would be left with no pattern."""
    raised = {group for group, count in threshold.counts.items() if threshold.complete[group] > count}
    if not raised:
        return None
    mined = miner.at(threshold.complete)
    lattice = mined.found.lattice
    filled = dict(miner.runner.fetch("patterns/group_rows", rows=lattice.level(2))) if lattice.longest > 1 else {}
    return mined if raised <= filled.keys() else None


def _commonest(miner: Miner, top: int) -> Mined:
    """Lower the threshold until it gives enough rows. Not every itemset gives one, so aim at more than `top`."""
    runner, coder, coding, grouped = miner.runner, miner.coder, miner.coder.coding, bool(miner.dictionary.lines.by)
    rules = top if miner.spec.rule_filter and not (coding.flags or coding.absent) else 0
    rank, lowest = (8 if rules else 2) * top, lowest_to_find(coder)
    threshold, before = find_threshold(coder, rank, rules=rules), None
    _bound_rows(miner, threshold)
    while True:
        # If the count has stopped falling, the rows that are missing are among the ties.
        is_falling = threshold.counts != before and max(threshold.counts.values()) > lowest
        found = found_on_the_way(coder, threshold) if is_falling else None
        counts = threshold.complete if found else threshold.counts
        mined = miner.of(found) if found else _despite_ties(miner, counts)
        rows = runner.keep(mined.rows)
        filled = dict(runner.fetch("patterns/group_rows", rows=rows))
        if all(filled.get(group) == top or count <= lowest for group, count in counts.items()):
            break
        rank, before = rank * 4, threshold.counts
        threshold = find_threshold(coder, rank)
    if rows.rows < top and not grouped:
        mined = _despite_ties(miner, 1)
        rows = runner.keep(mined.rows)
    depends_on_threshold = "p_adjusted" in miner.wanted.used or coding.absent or miner.spec.only == "maximal"
    shows_threshold = rows.rows and not (depends_on_threshold or grouped)
    return replace(mined, rows=rows, least=runner.aggregate(rows, "min(count)")[0] if shows_threshold else None)
