import duckdb
import pytest

from sqlmine.commands.shop import TABLES, build_shop


@pytest.fixture(scope="module")
def shop():
    with duckdb.connect() as con:
        build_shop(con)
        yield con


def one(shop, query, *parameters):
    return shop.execute(query, parameters).fetchone()[0]


def orders(shop, *products, where="true"):
    baskets = f"select list(product) as basket from order_lines where {where} group by order_id"
    return one(shop, f"select count(*) from ({baskets}) where list_has_all(basket, ?::varchar[])", list(products))


@pytest.mark.parametrize(
    ("table", "digest"),
    [
        ("products", "311b07d0"),
        ("customers", "10a71dd5"),
        ("order_lines", "cd4c3cf0"),
        ("reviews", "53da011c"),
        ("clicks", "60b10b2f"),
    ],
)
def test_the_data_is_the_same_in_every_run_and_version(shop, table, digest):
    assert one(shop, f"select md5(string_agg(t::varchar, '' order by t::varchar)) from {table} as t")[:8] == digest


def test_nothing_else_is_left_in_the_database(shop):
    assert {name for (name,) in shop.execute("show tables").fetchall()} == set(TABLES)


def test_a_year_of_orders_sells_the_whole_catalogue(shop):
    assert 19_000 < orders(shop) < 21_000
    assert one(shop, "select list(distinct year(ordered_at)) from order_lines") == [2026]
    assert set(one(shop, "select list(store) from order_lines")) == {"Harbour", "Old Town", "Station", "University"}
    assert one(shop, "select count(*) from products anti join order_lines using (sku, product, price)") == 0
    assert one(shop, "select count(*) from order_lines anti join customers using (customer_id)") == 0
    assert 20 < orders(shop, "saffron") < 50


@pytest.mark.parametrize(
    ("antecedent", "consequent"),
    [(["parmesan"], "pasta"), (["salsa"], "tortilla chips"), (["flour", "butter", "eggs"], "sugar")],
)
def test_missions_give_strong_rules(shop, antecedent, consequent):
    confidence = orders(shop, *antecedent, consequent) / orders(shop, *antecedent)
    assert confidence > 0.6
    assert confidence > 5 * orders(shop, consequent) / orders(shop)


@pytest.mark.parametrize(("first", "second"), [("whole milk", "oat milk"), ("coffee", "tea")])
def test_substitutes_avoid_each_other(shop, first, second):
    assert 0 < orders(shop, first, second) * orders(shop) / (orders(shop, first) * orders(shop, second)) < 0.4


@pytest.mark.parametrize(("product", "where"), [("salmon", "store = 'Harbour'"), ("burgers", "month(ordered_at) = 7")])
def test_stores_and_seasons_differ(shop, product, where):
    assert orders(shop, product, where=where) / orders(shop, where=where) > 1.3 * orders(shop, product) / orders(shop)


def test_pods_follow_a_coffee_machine_within_two_weeks(shop):
    def buyers(product):
        """How many bought it, and how many of them bought pods in a later order within two weeks."""
        query = """
            select count(distinct first.customer_id), count(distinct later.customer_id)
            from order_lines as first
            left join order_lines as later on later.customer_id = first.customer_id and later.product = 'coffee pods'
                and later.ordered_at > first.ordered_at and later.ordered_at <= first.ordered_at + interval 14 days
            where first.product = ?"""
        return shop.execute(query, [product]).fetchone()

    owners, returned = buyers("coffee machine")
    others, by_chance = buyers("pasta")
    assert 250 < returned < owners < 500
    assert returned / owners > max(0.7, 10 * by_chance / others)


@pytest.mark.parametrize("where", ["region = 'coast'", "age >= 68 and region <> 'coast'"])
def test_the_coast_and_old_age_explain_membership(shop, where):
    share = "select avg(member::integer) from customers"
    assert one(shop, f"{share} where {where}") > 1.2 * one(shop, share)


def test_larger_households_spend_more(shop):
    assert one(shop, "select corr(household_size, yearly_spend) from customers") > 0.5


def test_a_pause_between_clicks_is_either_minutes_or_days(shop):
    gaps = "select clicked_at - lag(clicked_at) over (partition by visitor_id order by clicked_at) as gap from clicks"
    assert one(shop, f"select count(*) from ({gaps}) where gap between interval 15 minutes and interval 1 day") == 0
    assert one(shop, f"select count(*) from ({gaps}) where gap > interval 1 day") > 1000
