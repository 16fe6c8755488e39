"""Published counts on public data, which is found through SQLMINE_DATA."""

import os
import re
from pathlib import Path

import pytest

import sqlmine

DATA = Path(os.environ.get("SQLMINE_DATA", ""))
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not os.environ.get("SQLMINE_DATA"), reason="SQLMINE_DATA names no folder of public data"),
]

SPACED = {"basket_per_line": True, "separator": " "}
SOURCES = {
    "chess": ("chess.dat.gz", SPACED),
    "mushroom": ("mushroom.dat.gz", SPACED),
    "retail": ("retail.dat.gz", SPACED),
    "T10I4D100K": ("T10I4D100K.dat.gz", SPACED),
    "groceries": ("groceries.csv", {"basket_per_line": True}),
    "groceries with levels": (
        "groceries.csv",
        {
            "basket_per_line": True,
            "taxonomy": str(DATA / "groceries_taxonomy.csv"),
            "levels": ["item", "level2", "level1"],
        },
    ),
    "adult": ("adult.csv.gz", {"attributes": "*"}),
    "adult baskets": ("adult_baskets.csv.gz", {"basket": "basket_id", "item": "item"}),
    "titanic": ("titanic.csv", {"attributes": "*"}),
    "online retail": ("online_retail.parquet", {"basket": "InvoiceNo", "item": "StockCode"}),
    "journey": ("journey_transactions.parquet", {"basket": "basket_id", "item": "product_id"}),
}

ITEMSET_COUNTS = [
    ("chess", {"min_count": 2500}, 11_493),
    ("chess", {"min_count": 2500, "only": "closed"}, 6_837),
    ("chess", {"min_count": 2500, "only": "maximal"}, 292),
    ("chess", {"min_count": 2300}, 35_266),
    ("mushroom", {"min_count": 2000}, 6_623),
    ("mushroom", {"min_count": 2000, "only": "closed"}, 728),
    ("mushroom", {"min_count": 2000, "only": "maximal"}, 98),
    ("mushroom", {"min_count": 300}, 5_259_785),
    ("mushroom", {"min_count": 300, "only": "closed"}, 18_183),
    ("mushroom", {"min_count": 300, "only": "maximal"}, 2_138),
    ("retail", {"min_count": 200}, 2_191),
    ("retail", {"min_count": 200, "only": "closed"}, 2_191),
    ("retail", {"min_count": 200, "only": "maximal"}, 1_097),
    ("retail", {"min_count": 89}, 7_589),
    ("T10I4D100K", {"min_count": 1000}, 385),
    ("T10I4D100K", {"min_count": 1000, "only": "closed"}, 385),
    ("T10I4D100K", {"min_count": 1000, "only": "maximal"}, 370),
    ("groceries", {"min_support": "0.1%"}, 13_492),
    ("groceries with levels", {"min_support": "2%"}, 2_628),
    ("online retail", {"min_count": 130}, 7_538),
    ("journey", {"min_count": 30}, 27_487),
]

RULE_COUNTS = [
    ("chess", {"min_count": 2300, "min_confidence": 0.9}, 1_993_986),
    ("retail", {"min_count": 89, "min_confidence": 0.5}, 6_192),
    ("groceries", {"min_support": "0.1%", "min_confidence": 0.5}, 5_829),
    ("groceries", {"min_support": "0.1%", "min_confidence": 0.5, "max_consequent": 1}, 5_668),
    ("groceries with levels", {"min_support": "2%", "min_confidence": 0.5}, 3_390),
    ("adult baskets", {"min_support": "1%", "min_confidence": 0.6, "max_len": 10, "max_consequent": 1}, 276_437),
    ("titanic", {"min_support": "0.5%", "min_confidence": 0.8, "consequent": ["Survived=*"]}, 12),
    ("online retail", {"min_count": 130, "min_confidence": 0.5}, 7_946),
    ("journey", {"min_count": 30, "min_confidence": 0.3}, 8_791),
]

# Each file as someone saved it, with its baskets, items and itemsets.
SAVED_FILES = {
    "ragged_market_basket.csv": ({"basket_per_line": True, "min_support": "1%"}, (7_501, 119, 257)),
    "padded_store_data.csv": ({"basket_per_line": True, "min_support": "1%"}, (7_501, 119, 257)),
    "quoted_cell_grocery.csv": ({"no_header": True, "item_list": "column0", "min_count": 2}, (20, 11, 41)),
    "onehot_true_false.csv": ({"one_hot": "*", "min_count": 100}, (999, 16, 169)),
    "onehot_sim_nao.csv": ({"basket": "id", "one_hot": "*", "present": "sim", "min_count": 2}, (10, 7, 127)),
    "item_columns_with_id.csv": ({"basket": "Transaction Number", "item": "*", "min_count": 32}, (315, 9, 100)),
    "long_bakery.csv": ({"basket": "Transaction", "item": "Item", "min_support": "1%"}, (9_531, 95, 63)),
}


def mine(command, source, **options):
    name, shape = SOURCES[source]
    return command(str(DATA / name), **shape, **options)


def described(value):
    return " ".join(map(str, value.values())) if isinstance(value, dict) else None


@pytest.mark.parametrize(("source", "options", "expected"), ITEMSET_COUNTS, ids=described)
def test_the_number_of_itemsets(source, options, expected):
    assert len(mine(sqlmine.itemsets, source, **options)) == expected


@pytest.mark.parametrize(("source", "options", "expected"), RULE_COUNTS, ids=described)
def test_the_number_of_rules(source, options, expected):
    assert len(mine(sqlmine.rules, source, **options)) == expected


@pytest.mark.parametrize("name", SAVED_FILES)
def test_a_file_as_it_was_saved(name):
    options, expected = SAVED_FILES[name]
    result = sqlmine.itemsets(str(DATA / "as_saved" / name), **options)
    assert (result.summary.baskets, result.summary.items, len(result)) == expected


@pytest.mark.parametrize(("source", "min_count", "rules"), [("journey", 119, 832), ("chess", 2831, 21_358)])
def test_a_first_run_finds_its_own_threshold(source, min_count, rules):
    result = mine(sqlmine.rules, source)
    assert (result.summary.min_count, len(result)) == (min_count, rules)


def test_a_column_of_mostly_zeros_still_gives_rules_about_its_high_values():
    result = mine(sqlmine.rules, "adult", min_support="1%", max_len=2)
    causes = [row.antecedent[0] for row in result if row.consequent == ["income=large"] and row.confidence > 0.5]
    assert any(re.match(r"capital-gain=[1-9]\d{3}", cause) for cause in causes)
