"""Each route by which itemsets of three items and more are counted gives the rows of brute force."""

import pytest

from tests.counting.forcing import assert_exact, shop
from tests.helpers import lines

TEMPLATES = {
    "scan": ["counting/scan"],
    "vertical": ["counting/vertical_slots", "counting/count_bits"],
    "masks": ["counting/masks_by_test", "counting/slots_from_masks", "counting/count_bits"],
    "numbering": ["counting/numbering", "counting/slots_from_baskets", "counting/count_bits"],
}
TRACED = ["vertical", "numbering"]
EVERY_BASKET = 100


def on_spark(*values):
    return pytest.param(*values, marks=pytest.mark.spark_too)


@pytest.fixture(autouse=True)
def pairs_are_listed(force):
    """Or else vertical counting would start from their bitmaps."""
    force.listing_up_to(EVERY_BASKET)


def assert_route(db, force, route, rows, **options):
    expected = assert_exact(db, rows, **options)
    assert max(row["length"] for row in expected) > 3
    force.assert_used(*TEMPLATES[route])


def planes(force):
    return {each["layout"].planes for each in force.steps["counting/count_bits"]}


@pytest.mark.parametrize("fillers", [0, 70])
@pytest.mark.parametrize("route", TEMPLATES)
def test_a_route(db, force, route, fillers):
    force.plan(route)
    assert_route(db, force, route, shop(fillers), min_count=12)
    assert "counting/merged" not in force.steps
    if route == "masks":
        assert [each["partners"] > 0 for each in force.steps["counting/masks_by_test"]] == [fillers > 0]
    if route == "vertical":
        assert force.tables["counting/item_bitmaps"][0] > force.tables["counting/wanted"][0], "one chunk each"


@pytest.mark.parametrize(
    ("route", "fillers"),
    [
        *[("vertical", 0), ("masks", 0), ("scan", 70), ("numbering", 70), ("vertical", 70)],
        *[on_spark("scan", 0), on_spark("masks", 70), on_spark("numbering", 0)],
    ],
)
def test_a_route_on_merged_baskets(db, force, route, fillers):
    force.plan(route)
    force.merging()
    assert_route(db, force, route, shop(fillers), min_count=12, max_len=4)
    assert [each["by_mask"] for each in force.steps["counting/merged"]] == [not fillers]
    assert route == "scan" or min(planes(force)) > 1


@pytest.mark.parametrize("merged", [False, on_spark(True)])
def test_sparse_bitmaps_lose_only_their_empty_chunks(db, force, merged):
    force.plan("vertical", sparse=True)
    if merged:
        force.merging()
    assert_route(db, force, "vertical", shop(70), min_count=12, max_len=4)
    assert all(each["sparse"] for each in force.steps["counting/parents"])
    assert (planes(force) != {1}) == merged


@pytest.mark.parametrize("route", TEMPLATES)
def test_a_route_in_batches(db, force, route):
    force.plan(route, batches=3)
    assert_route(db, force, route, shop(70), min_count=12)
    triples = [each for each in force.steps[TEMPLATES[route][-1]] if each["level"].length == 3]
    assert len(triples) == 3


@pytest.mark.parametrize("merged", [False, True])
@pytest.mark.parametrize("route", TEMPLATES)
def test_a_route_in_groups(db, force, route, merged):
    force.plan(route)
    if merged:
        force.merging()
    assert_route(db, force, route, shop(70), by=["store"], min_support=0.015)
    assert ("counting/merged" in force.steps) == merged


@pytest.mark.parametrize(
    ("route", "merged"),
    [
        ("vertical", True),
        ("scan", True),
        ("scan", False),
        ("vertical", False),
        ("numbering", True),
        on_spark("numbering", False),
    ],
)
def test_a_route_with_absent_items(db, force, route, merged):
    force.plan(route)
    if merged:
        force.merging()
    assert_route(db, force, route, shop(0), by=["store"], min_count=12, max_absent=2, max_len=4)
    force.assert_used("counting/scan" if route == "scan" else "counting/intersect_or_subtract")
    assert ("counting/merged" in force.steps) == merged


@pytest.mark.parametrize("route", ["scan", *TRACED])
def test_an_empty_basket_counts_for_items_that_are_all_absent(db, force, route):
    force.plan(route)
    expected = assert_exact(db, lines(["a", "b", "c", "abc", "", ""]), min_count=2, max_absent=3)
    assert [row["count"] for row in expected if len(row["absent"]) == 3] == [2]
    force.assert_used(*TEMPLATES[route])


@pytest.mark.parametrize(
    ("route", "absent"),
    [("vertical", {}), ("numbering", {}), ("vertical", {"max_absent": 1}), on_spark("numbering", {"max_absent": 1})],
)
def test_values_follow_each_bit_back_to_its_basket(db, force, route, absent):
    force.plan(route)
    force.merging()
    assert_exact(db, shop(0), min_count=12, max_len=3, value="price", **absent)
    assert [bool(each["numbering"]) for each in force.steps["counting/baskets_of_bits"]] == [route == "numbering"]


@pytest.mark.parametrize("route", TEMPLATES)
def test_a_route_counts_the_subsets_that_lack_an_anchor(db, force, route):
    force.plan(route)
    force.merging()
    assert_exact(db, shop(70), "rules", min_count=12, consequent=[0, 6])
    force.assert_used("counting/prefixes", *TEMPLATES[route])
