"""Picks the way to count, from a few statistics of the job."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sqlmine.db.engine import Capacity
from sqlmine.db.runner import Runner
from sqlmine.db.steps import Relation
from sqlmine.items.baskets import Baskets
from sqlmine.model.specs import Method

if TYPE_CHECKING:
    from sqlmine.counting.pairs import Pairs

BITS = 63  # of a signed 64-bit word, which all three engines have
USUAL_WORDS = 8
_ROW_BITS = BITS * USUAL_WORDS
_WORDS_IF_LONG, _LONG_BITMAP = 24, 30_000
_SPARSE_SUPPORT = 0.04
_FEWEST_DEPTH_BATCHES = 4

# The cost of one row of each kind of work, in nanoseconds of processor time. Only their ratios matter.
_LINE, _BITMAP_ROW, _OCCURRENCE, _SLOT, _TEST = 120, 150, 25, 150, 10
_PLANNING_A_TEST = 1_000_000
_FILLED_IF_SPARSE = 0.5
_BYTES_A_SLOT = 40


@dataclass(frozen=True)
class Workload:
    itemsets: float
    root_count: float  # the mean count of their roots
    slots: float  # that projecting would fill
    partners: float  # the most of any root
    tests: float  # that looking for each partner in its root's baskets would take
    baskets: float  # in a group
    lines: float
    pairs: float  # of items in one basket
    occurrences: float  # that projecting would go through
    sparse: bool
    absent: bool


@dataclass(frozen=True)
class Plan:
    method: str
    words: int = USUAL_WORDS  # in a chunk of a bitmap
    batches: int = 1
    shortest: int = 1  # of the itemsets to count; a basket with fewer items needs no slot
    by_masks: bool = False  # whether a root's partners fit in a mask, and a slot need not lead back to its basket
    by_test: bool = False  # whether to project by testing for a root's partners, and not by listing pairs
    traced: bool = False  # whether there must be a way back from a slot to its basket
    pairs: "Pairs | None" = None  # what counting them left behind

    def after(self, pairs: "Pairs | None") -> "Plan":
        return replace(self, pairs=pairs)


def vertical_words(baskets: float) -> int:
    """Long bitmaps get longer chunks, so that fewer rows are joined."""
    return _WORDS_IF_LONG if baskets > _LONG_BITMAP else USUAL_WORDS


def is_sparse(baskets: Baskets) -> bool:
    """Whether so many chunks of an itemset's vertical bitmap could be empty that it pays to look for them.

    Never with absent items: a complement needs every basket, under its own number, and every chunk.
    """
    return baskets.lowest_count < baskets.mean_total * _SPARSE_SUPPORT and not baskets.ids.absent


def measure_workload(runner: Runner, baskets: Baskets, sets: Relation, pairs: "Pairs | None") -> Workload:
    counts = pairs and pairs.counts
    figures = runner.one(
        "counting/workload", itemsets=sets, items=baskets.items, pairs=counts, floor=baskets.lowest_count
    )
    itemsets, root_count, slots, partners, tests = (float(each or 0) for each in figures)
    occurrences = pairs.occurrences.size if pairs else baskets.pair_count
    sizes = baskets.mean_total, baskets.line_count, baskets.pair_count, occurrences
    return Workload(itemsets, root_count, slots, partners, tests, *sizes, is_sparse(baskets), baskets.ids.absent)


def choose_plan(work: Workload, method: Method, capacity: Capacity, *, shortest: int = 1, traced: bool = False) -> Plan:
    """The cheapest plan, among those that `method` allows."""
    few = shortest == 3 and work.itemsets * work.root_count < work.lines * capacity.tests_a_line
    if method.counting == "scan" or (method.counting == "auto" and few):
        return Plan("scan", batches=_batches(0, method, capacity))
    by_masks = work.partners <= BITS and not (work.absent or traced)
    plans = {"vertical": _vertical(work, method, capacity), "projected": _projected(work, method, capacity, by_masks)}
    _, plan = plans.get(method.counting) or min(plans.values(), key=lambda each: each[0])
    return replace(plan, shortest=1 if work.absent else shortest, traced=traced)


def _batches(memory: float, method: Method, capacity: Capacity) -> int:
    """Into how many parts the roots are cut, if all their bitmaps would take so many bytes."""
    fewest = _FEWEST_DEPTH_BATCHES if method.traversal == "depth" else 1
    return 1 if method.traversal == "breadth" else max(math.ceil(memory / capacity.memory), fewest)


def _vertical(work: Workload, method: Method, capacity: Capacity) -> tuple[float, Plan]:
    batches = _batches(work.itemsets * work.baskets / 8, method, capacity)  # each goes through all lines again
    rows = min(work.baskets / _ROW_BITS, work.root_count) * (_FILLED_IF_SPARSE if work.sparse else 1)
    if work.root_count < work.baskets / _ROW_BITS or work.baskets <= BITS:  # a longer chunk would be mostly zeros
        words = 1
    else:
        words = USUAL_WORDS if work.root_count < work.baskets / BITS else vertical_words(work.baskets)
    return batches * work.lines * _LINE + work.itemsets * rows * _BITMAP_ROW, Plan("vertical", words, batches)


def _projected(work: Workload, method: Method, capacity: Capacity, by_masks: bool) -> tuple[float, Plan]:
    by_pairs = work.occurrences * _OCCURRENCE + work.slots * _SLOT
    list_length = 2 * work.pairs / max(work.lines, 1)  # a test searches the list, if the signature is full
    by_tests = (work.lines + work.tests) * (_TEST + list_length) + work.partners * _PLANNING_A_TEST
    by_test = by_masks and by_tests < by_pairs
    words = next((each for each in (1, 2, 4) if work.root_count <= each * BITS), USUAL_WORDS)
    batches = _batches(work.slots * _BYTES_A_SLOT + work.itemsets * work.root_count / 8, method, capacity)
    counting = work.itemsets * max(work.root_count / _ROW_BITS, 1) * _BITMAP_ROW
    plan = Plan("projected", words, batches, by_masks=by_masks, by_test=by_test)
    return (by_tests if by_test else by_pairs) + counting, plan
