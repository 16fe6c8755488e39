"""Builds the items' bitmaps that counting starts from.

Vertical bitmaps have a bit for every basket. Projected ones have a bit only for the baskets that hold an itemset's
root, numbered afresh, so they are short and dense. Either numbering is a `space`.
"""

from dataclasses import dataclass
from typing import Any

from sqlmine.mining.baskets import Baskets
from sqlmine.mining.occurrences import Occurrences
from sqlmine.runner import Runner, Table

BITS = 63  # of a signed 64-bit word, which all three engines have
USUAL_WORDS = 8
_WORDS_IF_LONG, _LONG_BITMAP = 24, 30_000
_TESTS_AN_OCCURRENCE = 5  # that cost as much as projecting by one


@dataclass(frozen=True)
class Plan:
    method: str
    words: int = USUAL_WORDS  # in a row of a bitmap
    memory: int = 0  # bytes that all its bitmaps would take while they are built
    merge_equal: bool = False  # whether so many projected baskets are equal that merging them pays
    occurrences: Occurrences | None = None  # these two are what counting pairs left, if anything
    bitmaps: Table | None = None


def vertical_words(baskets: Baskets) -> int:
    """Long bitmaps get longer rows, so that fewer rows are joined."""
    return _WORDS_IF_LONG if baskets.total > _LONG_BITMAP * max(baskets.groups.rows, 1) else USUAL_WORDS


def vertical_bitmaps(runner: Runner, baskets: Baskets, wanted: Table | None, words: int) -> Table:
    slots = runner.view("counting/vertical_slots", baskets=baskets.table, wanted=wanted)
    return runner.table("counting/item_bitmaps", slots=slots, words=words, projected=False, id_limit=baskets.id_limit)


def projected_bitmaps(
    runner: Runner, baskets: Baskets, plan: Plan, wanted: Table, with_roots: bool
) -> tuple[Table, Table | None]:
    """A bitmap for each space and item that is `wanted`, and the numbering that leads from a bit back to its basket.

    Unless the roots' own bitmaps are among them, equal baskets may be merged, and then there is no numbering.
    """
    layout: dict[str, Any] = {"words": plan.words, "projected": True, "id_limit": baskets.id_limit}
    partners, tests, in_order = runner.one("counting/partner_counts", wanted=wanted, items=baskets.items)
    lookup = runner.lookup(wanted, "space", "item", "place")
    pairs = None if with_roots else plan.occurrences
    projection = None
    if pairs and (pairs.sifted or pairs.long):  # cheaper than going through the baskets again
        projection = runner.view("counting/projection", occurrences=pairs, wanted=lookup, **layout)

    masked = None
    if plan.merge_equal and not with_roots and partners <= BITS:
        if tests < (pairs.size if pairs and pairs.sifted else baskets.pair_count) * _TESTS_AN_OCCURRENCE:
            columns = runner.table("counting/partner_columns", wanted=wanted, partners=partners)
            masked = runner.view("counting/masks_by_test", baskets=baskets.table, columns=columns, partners=partners)
        elif projection:
            masked = runner.view("counting/masks_by_join", projection=projection)
    if masked:
        runs = runner.table("counting/runs", masked=masked)
        return runner.table("counting/item_bitmaps", runs=runs, wanted=wanted, **layout), None

    numbering = runner.table("counting/numbering", baskets=baskets.table, wanted=lookup)
    if projection:
        slots = [runner.view("counting/slots_from_pairs", projection=projection, numbering=numbering)]
    else:
        sources = {"numbering": numbering, "baskets": baskets.table, "wanted": lookup}
        slots = [runner.view("counting/slots_from_baskets", in_order=in_order, **sources, **layout)]
    if runner.shared["absent"]:  # no list holds an absent root, so its subtree is counted vertically
        slots.append(runner.view("counting/vertical_slots", baskets=baskets.table, wanted=wanted))
    return runner.table("counting/item_bitmaps", slots=runner.union(slots), **layout), numbering
