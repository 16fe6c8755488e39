"""Each way to count pairs gives the counts of brute force."""

import duckdb
import pytest

import sqlmine
from sqlmine.counting import pairs
from tests.counting.forcing import assert_exact, shop
from tests.databases.duckdb import Database
from tests.helpers import LINES

PAIRS = {"min_count": 12, "max_len": 2}
LONG = 20
LONG_BASKETS = [
    {"store": "north", "basket": -number, "item": item, "price": 1} for number in (1, 2) for item in range(number, 40)
]


@pytest.fixture
def merged(request, force):
    if request.param:
        force.merging()
    yield request.param
    assert ("counting/merged" in force.steps) == request.param


either_way = pytest.mark.parametrize("merged", [False, True], ids=["plain", "merged"], indirect=True)


@either_way
@pytest.mark.parametrize("options", [{}, {"by": ["store"]}, {"containing": [1, 7]}], ids=["all", "by", "anchored"])
def test_by_listing(db, force, merged, options):
    force.listing_up_to(LONG)
    assert_exact(db, shop(70), **PAIRS, **options)
    force.assert_used("counting/pairs/counts")
    assert "counting/pairs/from_bitmaps" not in force.steps


@either_way
@pytest.mark.parametrize("options", [{}, {"containing": [1, 7]}], ids=["all", "anchored"])
def test_by_sifting(duck, force, merged, options):
    force.listing_up_to(LONG)
    force.patch.setattr(pairs, "_FEWEST_TO_SIFT", 0)
    force.patch.setattr(pairs, "_OCCURRENCES_A_CELL", 10**6)
    force.patch.setattr(pairs, "_prime_from", lambda _: 211)  # so that many pairs share a cell
    assert_exact(duck, shop(70), **PAIRS, **options)
    force.assert_used("counting/pairs/buckets", "counting/pairs/sifted")


@either_way
def test_in_lanes(force, merged):
    force.listing_up_to(LONG)
    force.patch.setattr(pairs, "_PAIRS_A_LANE", 1)
    with duckdb.connect(config={"threads": 3}) as connection:
        assert_exact(Database(connection), shop(70), **PAIRS)
    assert 3 in [each["lanes"] for each in force.steps["db/lanes"]]


@either_way
@pytest.mark.parametrize("options", [{}, {"by": ["store"]}, {"max_absent": 1}], ids=["all", "by", "absent"])
def test_by_bitmaps(db, force, merged, options):
    force.listing_up_to(0)
    assert_exact(db, shop(0), **PAIRS, **options)
    force.assert_used("counting/pairs/from_bitmaps")
    assert "counting/pairs/counts" not in force.steps


@either_way
def test_the_bitmaps_of_pairs_serve_the_later_levels(db, force, merged):
    force.listing_up_to(0)
    force.plan("vertical", batches=2)
    assert_exact(db, shop(70), min_count=12)
    force.assert_used("counting/intersect")
    assert len(force.steps["counting/item_bitmaps"]) == 1


@either_way
def test_a_few_long_baskets_are_added_to_the_pairs_that_they_could_make_frequent(db, force, merged):
    force.listing_up_to(LONG)
    assert_exact(db, shop(70) + LONG_BASKETS, min_count=26 if merged else 12, max_len=2)
    force.assert_used("counting/pairs/summed")
    assert [bool(each["pairs"]) for each in force.steps["counting/pairs/from_bitmaps"]] == [True]


@pytest.mark.parametrize("merged", [pytest.param(False, marks=pytest.mark.spark_too), True], indirect=True)
def test_many_long_baskets_have_all_their_pairs_counted(db, force, merged):
    force.listing_up_to(5)
    assert_exact(db, shop(70), **PAIRS, by=["store"])
    force.assert_used("counting/pairs/summed")
    assert [bool(each["pairs"]) for each in force.steps["counting/pairs/from_bitmaps"]] == [False]


def test_the_settings_for_an_array_do_not_hide_a_callers_later_ones(force):
    query = "select range // 12 as basket, cast(hash(range) % 3000 as integer) as item from range(180000)"
    with duckdb.connect() as connection:
        sqlmine.itemsets(connection, query=query, **LINES, min_count=20, max_len=2)
        connection.execute("set global preserve_insertion_order = false; set global perfect_ht_threshold = 5")
        settings = "select current_setting('preserve_insertion_order'), current_setting('perfect_ht_threshold')"
        assert connection.execute(settings).fetchall() == [(False, 5)]
    force.assert_used("counting/pairs/sifted")
