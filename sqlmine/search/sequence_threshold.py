"""Finds sequences at the user's threshold, or at one that keeps a given number of them."""

from contextlib import closing, suppress
from dataclasses import replace

from sqlmine.counting import SequenceCounter
from sqlmine.items.events import Log
from sqlmine.model.errors import LimitError
from sqlmine.model.specs import SequenceSpec
from sqlmine.search.sequences import Gsp, Rising, counter_of
from sqlmine.search.threshold import DEFAULT_RANK, TIES, capped_lengths

_FIRST_ITEMS = 100
_ROWS_UNASKED, _ROWS_A_RANK = 200_000, 20


def find_sequences(log: Log, spec: SequenceSpec, top: int | None) -> Gsp:
    """Only an entity with the items that were asked about can hold a pattern to report, so only those are searched."""
    with closing(counter_of(log, log.asked_entities(), spec)) as counter:
        if spec.support:
            return Gsp(log, counter, spec, log.min_counts).run()
        rank = max(DEFAULT_RANK, top or 0)
        most = spec.max_rows or max(_ROWS_UNASKED, _ROWS_A_RANK * rank * log.groups.rows)
        return _descending(log, counter, replace(spec, max_rows=most), rank)


def _descending(log: Log, counter: SequenceCounter, spec: SequenceSpec, rank: int) -> Gsp:
    """Start high, and lower each group's count until it has enough patterns. Within a search it rises to fit them."""
    runner, lowest = log.runner, log.min_counts
    first = runner.fetch("search/sequences/commonest", counts=counter.singles(), items=log.items, rank=_FIRST_ITEMS)
    floors = lowest | {group: max(count, lowest[group]) for group, count in first}
    higher: Gsp | None = None  # the last search that found a pattern
    while True:
        try:
            search = Gsp(log, counter, spec, floors, Rising(rank)).run()
        except LimitError:
            if instead := _despite_ties(log, counter, spec, floors, rank, higher):
                return instead
            raise
        found = dict.fromkeys(floors, 0) | dict(runner.fetch("patterns/group_rows", rows=search.goal_rows()))
        lower = {
            group: max(count // (2 if log.coding.flags or 10 * found[group] > rank else 4), lowest[group])
            for group, count in floors.items()
            if found[group] < rank and count > lowest[group]
        }
        if not lower:
            return search
        floors, higher = search.floors | lower, search if any(found.values()) else None


def _despite_ties(
    log: Log, counter: SequenceCounter, spec: SequenceSpec, floors: dict[int, int], rank: int, higher: Gsp | None
) -> Gsp | None:
    """If there are too many patterns, the threshold rises past the ties, or stays higher; or they stay short."""
    runner = log.runner
    with suppress(LimitError):
        raised = None if log.coding.flags else Gsp(log, counter, spec, floors, Rising(rank, past_ties=True)).run()
        if raised and runner.count(runner.step("search/raised", level=raised.goal_rows(), counts=raised.floors), 1):
            runner.notes.append(f"{TIES}, so it was raised by one.")
            return raised
    if higher:
        runner.notes.append(
            f"This count keeps fewer than {rank:,} patterns. To search further, give a lower --min-count."
        )
        return higher
    for length in capped_lengths(spec.max_len):
        with suppress(LimitError):
            capped = Gsp(log, counter, replace(spec, max_len=length), floors, Rising(rank)).run()
            runner.notes.append(f"{TIES}, so --max-len is {length}.")
            return capped
    return None
