"""Builds the items' bitmaps that counting starts from.

Vertical bitmaps have a bit for every basket. Projected ones have a bit only for the baskets that hold an itemset's
root, numbered afresh, so they are short and dense. Either numbering is a `space`.
"""

from dataclasses import dataclass, replace
from typing import Any

from sqlmine.mining.baskets import Baskets
from sqlmine.mining.occurrences import MOST_QUICK_BUCKETS, Occurrences, find_occurrences
from sqlmine.runner import Relation, Runner, Table

BITS = 63  # of a signed 64-bit word, which all three engines have
MOST_WORDS = 8
_FEWEST_TO_SIFT = 2_000_000
_TESTS_AN_OCCURRENCE, _TESTS_A_SIFTED_OCCURRENCE = 3, 7  # that cost the same


@dataclass(frozen=True)
class Plan:
    method: str
    words: int = MOST_WORDS  # in a row of a bitmap
    memory: int = 0  # bytes that all its bitmaps would take while they are built
    merge_equal: bool = False  # whether so many projected baskets are equal that merging them pays
    occurrences: Occurrences | None = None  # these two are what counting pairs left, if anything
    bitmaps: Table | None = None


def vertical_bitmaps(runner: Runner, baskets: Baskets, wanted: Table | None, words: int) -> Table:
    slots = runner.view("counting/vertical_slots", baskets=baskets.table, wanted=wanted)
    return runner.table("counting/item_bitmaps", slots=slots, words=words, projected=False, id_limit=baskets.id_limit)


class Projector:
    """`wanted` has a space and an item for each bitmap to build."""

    def __init__(self, runner: Runner, baskets: Baskets, plan: Plan, wanted: Table) -> None:
        self.runner, self.baskets, self.plan, self.wanted = runner, baskets, plan, wanted
        self.numbering: Table | None = None  # space, slot and basket: the way back from a bit
        self._layout: dict[str, Any] = {"words": plan.words, "projected": True, "id_limit": baskets.id_limit}
        self._sifted: Relation | None = None

    def bitmaps(self, with_roots: bool) -> Table:
        """Without the roots' own bitmaps, equal baskets may be merged, which loses the way back."""
        bitmaps = (self.plan.merge_equal and not with_roots and self._from_runs()) or self._from_slots(with_roots)
        self.runner.drop([self._sifted])
        return bitmaps

    def _from_slots(self, with_roots: bool) -> Table:
        runner, table = self.runner, self.baskets.table
        self.numbering = runner.table("counting/numbering", baskets=table, wanted=self.wanted)
        projection = self._projection()
        slots = [
            runner.view(
                "counting/projected_slots", projection=projection, numbering=self.numbering, with_roots=with_roots
            )
        ]
        if runner.shared["absent"]:  # no list holds an absent root, so its subtree is counted vertically
            slots.append(runner.view("counting/vertical_slots", baskets=table, wanted=self.wanted))
        return runner.table("counting/item_bitmaps", slots=runner.union(slots), **self._layout)

    def _from_runs(self) -> Table | None:
        runner, baskets, known = self.runner, self.baskets, self.plan.occurrences
        partners, tests = runner.one("counting/partner_counts", wanted=self.wanted, items=baskets.items)
        if partners > BITS:
            return None
        sifted = known and known.sifted
        as_dear = (known.size if known else baskets.pair_count) * (
            _TESTS_A_SIFTED_OCCURRENCE if sifted else _TESTS_AN_OCCURRENCE
        )
        if tests < as_dear:
            columns = runner.table("counting/partner_columns", wanted=self.wanted, partners=partners)
            masked = runner.view("counting/masks_by_test", baskets=baskets.table, columns=columns, partners=partners)
        else:
            masked = runner.view("counting/masks_by_join", projection=self._projection())
        runs = runner.table("counting/runs", masked=masked)
        return runner.table("counting/item_bitmaps", runs=runs, wanted=self.wanted, **self._layout)

    def _projection(self) -> Relation:
        runner = self.runner
        occurrences = self.plan.occurrences or find_occurrences(runner, replace(self.baskets, anchor_limit=0))
        if runner.engine.sifts and not occurrences.sifted and occurrences.size > _FEWEST_TO_SIFT:
            buckets = runner.table(
                "counting/wanted_buckets", wanted=self.wanted, buckets=MOST_QUICK_BUCKETS, **self._layout
            )
            occurrences = occurrences.sift(runner, buckets, MOST_QUICK_BUCKETS)
            self._sifted = occurrences.relation
        return runner.view("counting/projection", occurrences=occurrences, wanted=self.wanted, **self._layout)
