"""Builds the items' bitmaps that counting starts from.

Vertical bitmaps have a bit for every basket. Projected ones have a bit only for the baskets that hold an itemset's
root, numbered afresh, so they are short and dense. Either numbering is a `space`.
"""

from dataclasses import dataclass

from sqlmine.mining.baskets import Baskets
from sqlmine.mining.occurrences import Occurrences
from sqlmine.runner import Runner, Table

BITS = 63  # of a signed 64-bit word, which all three engines have
USUAL_WORDS = 8
_WORDS_IF_LONG, _LONG_BITMAP = 24, 30_000
_SPARSE_SUPPORT = 0.04


@dataclass(frozen=True)
class Plan:
    method: str
    words: int = USUAL_WORDS  # in a row of a bitmap
    memory: int = 0  # bytes that all its bitmaps would take while they are built
    shortest: int = 1  # of the itemsets to count; a basket with fewer items needs no bit
    by_test: bool = False  # whether to project by testing for a root's partners, and not by listing pairs
    traced: bool = False  # whether there must be a way back from a bit to its basket
    occurrences: Occurrences | None = None  # these two are what counting pairs left, if anything
    bitmaps: Table | None = None


def vertical_words(baskets: Baskets) -> int:
    """Long bitmaps get longer rows, so that fewer rows are joined."""
    return _WORDS_IF_LONG if baskets.mean_total > _LONG_BITMAP else USUAL_WORDS


def is_sparse(runner: Runner, baskets: Baskets) -> bool:
    """Whether so many chunks of an itemset's vertical bitmap could be empty that it pays to look for them.

    Never with absent items: a complement needs every basket, under its own number, and every chunk.
    """
    return baskets.lowest_count < baskets.mean_total * _SPARSE_SUPPORT and not runner.shared["absent"]


def vertical_bitmaps(runner: Runner, baskets: Baskets, plan: Plan, wanted: Table | None) -> Table:
    slots = _vertical_slots(runner, baskets, plan, wanted)
    return runner.table("counting/item_bitmaps", slots=slots, words=plan.words)


def _vertical_slots(runner: Runner, baskets: Baskets, plan: Plan, wanted: Table | None) -> str:
    renumber = is_sparse(runner, baskets) and not plan.traced
    return runner.view(
        "counting/vertical_slots", baskets=baskets.table, wanted=wanted, renumber=renumber, shortest=plan.shortest
    )


def projected_bitmaps(
    runner: Runner, baskets: Baskets, plan: Plan, wanted: Table, with_roots: bool
) -> tuple[Table, Table | None]:
    """A bitmap for each space and item that is `wanted`, and the numbering that leads from a bit back to its basket.

    Unless the roots' own bitmaps are among them, there may be no numbering.
    """
    partners, in_order = runner.one("counting/partner_counts", wanted=wanted)
    pairs = plan.occurrences
    is_listed = bool(pairs and (pairs.sifted or pairs.long)) and not with_roots  # cheaper than listing pairs again
    fits_a_mask = partners <= BITS and not with_roots
    if fits_a_mask and plan.by_test:
        columns = runner.table("counting/partner_columns", wanted=wanted, partners=partners, shortest=plan.shortest)
        masked = runner.view("counting/masks_by_test", baskets=baskets.table, columns=columns, partners=partners)
        return _from_masks(runner, plan, wanted, masked), None

    lookup = runner.lookup(wanted, "pair", "space", "item", "address", "place", below=baskets.pair_limit)
    if is_listed:
        projection = runner.view("counting/projection", occurrences=pairs, wanted=lookup)
        if fits_a_mask:
            return _from_masks(runner, plan, wanted, runner.view("counting/masks_by_join", projection=projection)), None
        slots, numbering = [runner.view("counting/slots_from_pairs", projection=projection)], None
    else:
        numbering = runner.table("counting/numbering", baskets=baskets.table, wanted=wanted, shortest=plan.shortest)
        sources = {"numbering": numbering, "baskets": baskets.table, "wanted": lookup, "id_limit": baskets.id_limit}
        slots = [runner.view("counting/slots_from_baskets", in_order=in_order, with_roots=with_roots, **sources)]
    if runner.shared["absent"]:  # no list holds an absent root, so its subtree is counted vertically
        slots.append(_vertical_slots(runner, baskets, plan, wanted))
    return runner.table("counting/item_bitmaps", slots=runner.union(slots), words=plan.words), numbering


def _from_masks(runner: Runner, plan: Plan, wanted: Table, masked: str) -> Table:
    runs = runner.table("counting/runs", masked=masked, shortest=plan.shortest)
    return runner.table("counting/item_bitmaps", runs=runs, wanted=wanted, words=plan.words)
