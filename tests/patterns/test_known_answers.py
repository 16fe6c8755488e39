"""Controls, substitutes, comparisons, covers and hit rates on public data, which is found through SQLMINE_DATA."""

from statistics import median

import duckdb
import pytest

import sqlmine
from tests.search import test_known_answers as public

pytestmark = public.pytestmark


def journey_by(command, column, **options):
    query = (
        f"select basket_id, week, {column} from '{public.DATA / 'journey_transactions.parquet'}' "
        f"left join '{public.DATA / 'journey_products.parquet'}' using (product_id)"
    )
    with duckdb.connect() as connection:
        return command(connection, query=query, basket="basket_id", item=column, **options)


def test_the_size_control_brings_the_usual_lift_down_to_one():
    rules = journey_by(
        sqlmine.rules, "product_category", min_count=200, max_len=2, min_confidence=0, control_for_size=True
    )
    pairs = {(*row.antecedent, *row.consequent): row for row in rules if row.antecedent < row.consequent}
    cats = pairs["CAT FOOD", "CAT LITTER"]
    assert (len(pairs), cats.count, round(cats.expected_count, 3)) == (8_475, 742, 81.199)
    assert round(median(row.lift for row in pairs.values()), 2) == 2.52
    assert round(median(row.adjusted_lift for row in pairs.values()), 3) == 0.922


def test_eggs_of_two_sizes_are_the_clearest_substitutes():
    eggs, bread = journey_by(sqlmine.substitutes, "product_type", min_count=100, top=2)
    assert (eggs.items, eggs.count, round(eggs.expected_count, 3)) == (["EGGS - LARGE", "EGGS - X-LARGE"], 59, 668.281)
    assert all("BREAD" in item for item in bread.items)


def test_strawberries_fall_in_autumn():
    changes = journey_by(sqlmine.compare, "product_type", target="week >= 40", baseline="week <= 13")
    [row] = [row for row in changes if row.items == ["STRAWBERRIES"]]
    assert (row.target_count, row.target_baskets, row.baseline_count, row.baseline_baskets) == (
        529,
        41_581,
        1_170,
        35_555,
    )


def test_three_rules_cover_the_survivors():
    picks = public.mine(sqlmine.rules, "titanic", min_count=5, consequent="Survived=Yes", cover=5)
    assert [(*row.antecedent, row.new_count) for row in picks] == [
        ("Sex=Female", 344),
        ("Class=1st", 62),
        ("Age=Child", 24),
    ]


@pytest.mark.parametrize(
    ("source", "options", "least"),
    [
        ("journey", {"test": "week >= 40"}, 0.073),
        ("online retail", {"where": "Quantity > 0", "test": "InvoiceDate >= '2011-10-01'"}, 0.17),
    ],
    ids=["journey", "online retail"],
)
def test_offers_with_default_settings_beat_the_best_sellers(source, options, least):
    rates = {row.method: row.hit_rate for row in public.mine(sqlmine.backtest, source, **options)}
    assert rates["rules_filled"] >= least > 2 * rates["popular"]
