"""The choices among routes, from statistics alone."""

import math
from dataclasses import replace

import pytest

from sqlmine.counting.pairs import longest_to_list, shared_cells
from sqlmine.counting.plans import MASK_BITS, Workload, choose_plan, chunking, pays_to_merge
from sqlmine.db.engine import Capacity
from sqlmine.model.specs import Method

ROOMY, FIXED_WIDTH = Capacity(), Capacity(chunk_bits=(512, 512), tests_a_line=10)
AUTO = Method()
#: A few thousand baskets that hold most of their forty items.
DENSE = Workload(
    itemsets=5000,
    root_count=2500,
    root_lines=80_000,
    slots=1_000_000,
    rare_partners=0,
    tests=0,
    in_order=True,
    rows=3000,
    total=3000,
    lines=90_000,
    pairs=1_300_000,
    heaviest=1,
    lowest_count=2000,
    absent=False,
)
#: Five million short baskets, of which a root is in a thousandth.
SPARSE = replace(
    DENSE,
    itemsets=200_000,
    root_count=5000,
    root_lines=5e6,
    slots=5e6,
    rare_partners=10,
    tests=3e7,
    rows=5e6,
    total=5e6,
    lines=5e7,
    pairs=2.5e8,
    lowest_count=500,
)


def test_dense_data_is_counted_vertically_in_one_chunk():
    plan = choose_plan(DENSE, AUTO, ROOMY, shortest=3)
    assert (plan.route, plan.sparse, plan.batches, plan.planes) == ("vertical", False, 1, 1)
    assert DENSE.rows <= plan.width < DENSE.rows + 64


def test_large_sparse_data_is_projected():
    assert choose_plan(SPARSE, AUTO, ROOMY, shortest=3).route == "masks"


@pytest.mark.parametrize(
    ("change", "traced"), [({"rare_partners": MASK_BITS + 1}, False), ({"absent": True}, False), ({}, True)]
)
def test_masks_are_not_chosen_where_they_cannot_serve(change, traced):
    plan = choose_plan(replace(SPARSE, **change), Method(counting="projected"), ROOMY, traced=traced)
    assert plan.route == "numbering"


@pytest.mark.parametrize("work", [DENSE, SPARSE])
@pytest.mark.parametrize(
    ("counting", "routes"), [("scan", {"scan"}), ("vertical", {"vertical"}), ("projected", {"masks", "numbering"})]
)
def test_the_users_choice_holds(work, counting, routes):
    assert choose_plan(work, Method(counting=counting), ROOMY, shortest=3).route in routes


def test_a_scan_cannot_be_traced():
    assert choose_plan(DENSE, Method(counting="scan"), ROOMY, traced=True).route != "scan"


def test_a_few_candidates_are_scanned_where_bitmaps_are_dear():
    few = replace(DENSE, itemsets=10)
    assert choose_plan(few, AUTO, FIXED_WIDTH, shortest=3).route == "scan"
    assert choose_plan(few, AUTO, ROOMY, shortest=3).route != "scan"
    assert choose_plan(DENSE, AUTO, FIXED_WIDTH, shortest=3).route != "scan"


def test_absent_items_keep_every_basket_and_every_chunk():
    plan = choose_plan(replace(SPARSE, absent=True), Method(counting="vertical"), ROOMY, shortest=3)
    assert (plan.shortest, plan.sparse) == (0, False)


def test_batches_follow_the_memory_and_the_traversal():
    def batches(memory, **method):
        return choose_plan(DENSE, Method(counting="vertical", **method), Capacity(memory=memory)).batches

    needed = DENSE.itemsets * DENSE.rows // 8
    assert [batches(needed), batches(needed // 10)] == [1, 10]
    assert batches(needed // 10, traversal="breadth") == 1 < batches(needed, traversal="depth")


@pytest.mark.parametrize(("heaviest", "planes"), [(1, 1), (2, 2), (255, 8), (256, 9)])
def test_there_is_a_plane_for_each_bit_of_a_weight(heaviest, planes):
    assert choose_plan(replace(DENSE, heaviest=heaviest), Method(counting="vertical"), ROOMY).planes == planes


@pytest.mark.parametrize("slots", [0, 1, 64, 65, 3000, 10**9])
@pytest.mark.parametrize("planes", [1, 9])
def test_a_chunk_has_whole_words_within_the_engines_bounds(slots, planes):
    cost, width = chunking(slots, planes, ROOMY)
    assert cost > 0 and width % 64 == 0 and ROOMY.chunk_bits[0] <= width <= ROOMY.chunk_bits[1]
    assert chunking(slots, planes, FIXED_WIDTH)[1] == 512


def test_bitmaps_that_are_nearly_empty_get_narrow_chunks():
    assert chunking(10**7, 1, ROOMY, filled=1e-5)[1] < chunking(10**7, 1, ROOMY)[1]


@pytest.mark.parametrize(
    ("rows", "distinct", "pays"), [(10**6, 10**3, True), (10**6, 9 * 10**5, False), (500, 5, False)]
)
def test_merging_needs_many_baskets_that_are_equal(rows, distinct, pays):
    assert pays_to_merge(rows, distinct, ROOMY) == pays


@pytest.mark.parametrize(
    ("lengths", "items", "few", "cutoff"),
    [
        pytest.param({5: 10**6, 10: 10**5}, 20_000, 10, 10, id="short baskets of many items are listed"),
        pytest.param({30: 10**5}, 60, 10, 0, id="dense baskets become bits"),
        pytest.param({5: 10**5, 10_000: 3}, 20_000, 10, 5, id="a few long baskets are set apart"),
        pytest.param({3: 10**7, 900: 2000}, 1000, 0, 3, id="so are many, if the items are few"),
    ],
)
def test_which_baskets_have_their_pairs_listed(lengths, items, few, cutoff):
    assert longest_to_list(lengths, math.comb(items, 2), 1, few, ROOMY) == cutoff


@pytest.mark.parametrize(
    ("occurrences", "floor", "items"), [(10**6, 50, 3000), (10**8, 500, 10**4), (10**9, 400, 10**5)]
)
def test_shared_cells_are_a_prime_number_that_fits_an_array(occurrences, floor, items):
    cells = shared_cells(occurrences, floor, items)
    assert occurrences / floor < cells <= 2**22 - items
    assert all(cells % divisor for divisor in range(2, math.isqrt(cells) + 1))


@pytest.mark.parametrize(
    ("occurrences", "floor", "items"), [(1000, 50, 100), (10**6, 2, 100), (10**10, 10, 100), (10**7, 50, 10**7)]
)
def test_sifting_is_left_out_where_it_cannot_pay(occurrences, floor, items):
    assert shared_cells(occurrences, floor, items) == 0
