"""Picks the way to count, from a few statistics of the job. Nothing here touches a database."""

import math
from dataclasses import dataclass, replace

from sqlmine.db.engine import Capacity
from sqlmine.model.specs import Method

MASK_BITS = 63  # of a signed 64-bit word, which all three engines have
_FEWEST_DEPTH_BATCHES = 4
_SPARSE_SUPPORT = 0.04

# What each kind of work costs, in nanoseconds of processor time. Only their ratios matter.
CHUNK, BIT = 70, 0.09  # to AND two chunks and count the bits
LINE = 40  # to set a bit
OCCURRENCE = 14  # to list a pair of items
_NUMBERING, _PROJECTED_LINE, _TEST, _PLANNING_A_TEST, _BIT_TO_TRACE = 150, 45, 8, 700_000, 5
_BYTES_A_SLOT = 16


@dataclass(frozen=True)
class Workload:
    """The first seven fields are of the itemsets to count, and the rest of the baskets."""

    itemsets: float
    root_count: float  # the mean count of their roots
    root_lines: float  # the sum of the counts of their roots
    slots: float  # that projecting would set
    rare_partners: int  # the most of any root that are not among the common items
    tests: float  # that looking for those in each root's baskets would take
    in_order: bool  # whether no partner comes before its root
    rows: float  # of baskets in a group
    total: float  # the baskets that those stand for
    lines: float
    pairs: float  # of items in one basket
    heaviest: int
    lowest_count: int
    absent: bool


@dataclass(frozen=True)
class Plan:
    """`route` is scan, vertical, masks or numbering. The last two are the ways to project."""

    route: str
    width: int = 64  # of a chunk, in bits
    planes: int = 1
    batches: int = 1
    shortest: int = 1  # of the itemsets to count; a basket with fewer items needs no slot
    sparse: bool = False  # whether it pays to look for empty chunks
    traced: bool = False  # whether there must be a way back from a slot to its basket
    cost: float = 0
    planes_given: bool = False  # whether a basket lies in the one plane that its weight names


def choose_plan(work: Workload, method: Method, capacity: Capacity, *, shortest: int = 1, traced: bool = False) -> Plan:
    """The cheapest plan among those that `method` allows."""
    few = shortest == 3 and work.itemsets * work.root_count < work.lines * capacity.tests_a_line
    if not traced and (method.counting == "scan" or (method.counting == "auto" and few)):
        return Plan("scan", batches=_batches(0, method, capacity))
    routes = {"vertical": [_vertical], "projected": [_by_numbering]}
    if work.rare_partners <= MASK_BITS and not (work.absent or traced):
        routes["projected"].append(_by_masks)
    allowed = routes.get(method.counting) or [*routes["vertical"], *routes["projected"]]
    shortest = 0 if work.absent else shortest  # even an empty basket holds absent items
    plans = [route(work, method, capacity, shortest, traced) for route in allowed]
    return min(plans, key=lambda plan: plan.cost)


def chunking(slots: float, planes: int, capacity: Capacity, filled: float = 1, bit: float = BIT) -> tuple[float, int]:
    """The cost of counting one bitmap, at the best width; and that width. `filled` is the share of its bits set."""
    fewest, most = capacity.chunk_bits
    even = math.ceil(slots / math.ceil(max(slots, 1) / most) / 64) * 64
    widths = {min(max(width, fewest), most) for width in (even, *(2**power for power in range(6, 14)))}

    def cost(width: int) -> float:
        chunks = math.ceil(slots / width) if planes == 1 else 2 * slots / width + planes * 0.75
        return max(chunks * (1 - (1 - filled) ** width), 1) * (CHUNK + width * bit)

    return min((cost(width), width) for width in widths)


def in_given_planes(plan: Plan, work: Workload, planes: int, capacity: Capacity) -> Plan:
    slots = work.rows if plan.route == "vertical" else work.root_count * work.rows / max(work.total, 1)
    return replace(plan, planes=planes, planes_given=True, width=chunking(slots / planes, 1, capacity)[1])


def pays_to_merge(rows: float, distinct: float, capacity: Capacity) -> bool:
    """Whether equal baskets are so many that planes of their weights are shorter than a bit for each."""
    planes = math.ceil(rows / max(distinct, 1) * 16).bit_length()
    return 2 * chunking(distinct, planes, capacity)[0] < chunking(rows, 1, capacity)[0] and 3 * distinct < rows


def _batches(memory: float, method: Method, capacity: Capacity) -> int:
    """Into how many parts the roots are cut, if all their bitmaps would take so many bytes."""
    fewest = _FEWEST_DEPTH_BATCHES if method.traversal == "depth" else 1
    return 1 if method.traversal == "breadth" else max(math.ceil(memory / capacity.memory), fewest)


def _vertical(work: Workload, method: Method, capacity: Capacity, shortest: int, traced: bool) -> Plan:
    planes = work.heaviest.bit_length()
    # A complement needs every chunk. Otherwise, a chunk in which the prefix has no bit is dropped.
    sparse = work.lowest_count < work.total * _SPARSE_SUPPORT and not work.absent
    filled = min(math.sqrt(work.root_count * max(work.lowest_count, 1)) / max(work.total, 1), 1) if sparse else 1
    each, width = chunking(work.rows, planes, capacity, filled, BIT + _BIT_TO_TRACE * traced)
    batches = _batches(work.itemsets * work.rows / 8, method, capacity)  # each goes through all lines again
    cost = batches * work.lines * LINE + work.itemsets * each
    return Plan("vertical", width, planes, batches, shortest, sparse and width * filled < 4, traced, cost)


def _by_numbering(work: Workload, method: Method, capacity: Capacity, shortest: int, traced: bool) -> Plan:
    planes, share = work.heaviest.bit_length(), work.rows / max(work.total, 1)
    # Roots differ in their counts, so a chunk that fits the mean root exactly would be no gain.
    each, width = chunking(work.root_count * share * 0.7, planes, capacity, bit=BIT + _BIT_TO_TRACE * traced)
    listed = 2 * work.pairs * work.root_lines * share / max(work.lines, 1)
    building = work.root_lines * share * _NUMBERING + listed * OCCURRENCE / 2 + work.slots * share * LINE
    batches = _batches(share * (work.slots * _BYTES_A_SLOT + work.itemsets * work.root_count / 8), method, capacity)
    return Plan("numbering", width, planes, batches, shortest, False, traced, building + work.itemsets * each * 1.5)


def _by_masks(work: Workload, method: Method, capacity: Capacity, shortest: int, traced: bool) -> Plan:
    share, planes = work.rows / max(work.total, 1), max(math.ceil(work.total), work.heaviest).bit_length()
    partners = work.slots / max(work.root_lines, 1)  # in a projected basket; the fewer, the more baskets are equal
    distinct = work.root_count * share * min(0.03 * 2 ** min(partners, 6), 1)
    each, width = chunking(distinct, max(math.ceil(work.root_count / 8).bit_length(), 2), capacity)
    search = 2 * work.pairs / max(work.lines, 1) / 4  # a test searches the list more often if the signature is full
    building = share * (work.root_lines * _PROJECTED_LINE + work.tests * (_TEST + search))
    building += work.rare_partners * _PLANNING_A_TEST + work.slots * distinct / max(work.root_count, 1) * 4 * LINE
    batches = _batches(work.itemsets * each / BIT / 16, method, capacity)
    return Plan("masks", width, planes, batches, shortest, False, traced, building + work.itemsets * each)
