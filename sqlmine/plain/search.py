"""Apriori's level loop, written out to a fixed length, with the counter of plain SQL."""

from sqlmine.counting import Level
from sqlmine.db.draft import Draft
from sqlmine.db.steps import Relation, Step
from sqlmine.plain.baskets import Baskets


def frequent_levels(draft: Draft, baskets: Baskets, longest: int) -> list[Level]:
    counter = _Counter(draft, baskets)
    levels = [Level(draft.keep("frequent_1", counter.singles()))]
    if longest > 1:
        levels.append(Level(draft.keep("frequent_2", _allowed(draft, baskets, counter.pairs(), levels[0])), levels[0]))
    for length in range(3, longest + 1):
        shorter = levels[-1]
        joined = Level(draft.inline(f"joined_{length}", "search/join", level=shorter, ids=None), shorter)
        pruned = draft.step(
            "search/prune", joined=joined, frequent=shorter, droppable=joined.items[:-2], exact=True, ids=None
        )
        candidates = joined.within(draft.keep(f"candidates_{length}", pruned))
        levels.append(candidates.within(draft.keep(f"frequent_{length}", counter.count(candidates))))
    return levels


def _allowed(draft: Draft, baskets: Baskets, pairs: Step, singles: Level) -> Step:
    """The prune then keeps such a pair out of every longer itemset."""
    if not baskets.restricted:
        return pairs
    level = Level(draft.called("counted_2", pairs), singles)
    columns = [*level.items, "count"]  # after several joins, ClickHouse would rename those of a *
    return draft.step(
        "search/allowed",
        level=level,
        items=baskets.items,
        conflicts=baskets.conflicts,
        max_absent=0,
        has_clans=False,
        columns=columns,
    )


class _Counter:
    """Counts one level after another. It stores only those occurrences that the next level's candidates need."""

    def __init__(self, draft: Draft, baskets: Baskets) -> None:
        self._draft, self._baskets = draft, baskets
        self._stored = Level(baskets.occurrences)

    def singles(self) -> Step:
        return self._frequent(self._stored)

    def pairs(self) -> Step:
        """Any two items join, and no pair can be pruned. So those that occur are counted."""
        held = self._longer("Each pair of items in each basket.", None)
        return self._frequent(Level(self._draft.called("held_2", held), self._stored))

    def count(self, candidates: Level) -> Step:
        draft, length = self._draft, candidates.length
        parents = draft.inline(f"parents_{length}", "plain/parents", candidates=candidates)
        needed = self._longer(f"The baskets of each itemset that a candidate of length {length} is made from.", parents)
        self._stored = Level(draft.keep(f"occurrences_{length - 1}", needed), self._stored)
        held = self._longer("The baskets of each candidate.", candidates.relation)
        return self._frequent(candidates.within(draft.called(f"held_{length}", held)))

    def _longer(self, purpose: str, wanted: Relation | None) -> Step:
        weighted = self._baskets.lines.weighted
        return self._draft.step(
            "plain/occurrences", purpose=purpose, level=self._stored, wanted=wanted, weighted=weighted
        )

    def _frequent(self, held: Level) -> Step:
        baskets = self._baskets
        return self._draft.step(
            "plain/count",
            level=held,
            lines=baskets.lines,
            items=baskets.items,
            groups=baskets.groups,
            threshold=baskets.threshold,
        )
