"""The plans that only large or lopsided data picks give what a plain self-join gives."""

import duckdb
import pytest

import sqlmine
from tests.helpers import LINES

NOISE = "select range // {length} as basket, cast(hash(range) % {items} as integer) as item from range({lines})"
PLANTED = (
    "select basket, 9000 + (basket % 7) * 3 + step as item from range({baskets}) as b (basket), range(4) as s (step)"
)
WIDE = "select range % {baskets}, 9000 + cast(hash(range) % {items} as integer) from range(120000)"
CLIQUE = "select basket, 9000 + item from range(50) as b (basket), range(66) as i (item)"
LONG = "select basket, item from range(5) as b (basket), range(800) as i (item)"


def data(length, items, baskets, planted):
    noise = NOISE.format(length=length, items=items, lines=baskets * length)
    return f"{noise} union all {PLANTED.format(baskets=planted)}"


DATA = {
    "many items": (data(12, 3000, 15_000, 15_000), 20),
    "many partners": (f"{data(4, 9000, 40_000, 0)} union all {WIDE.format(items=80, baskets=12_000)}", 12),
    "few items": (f"{data(12, 900, 40_000, 0)} union all {CLIQUE}", 45),
    "dense": (PLANTED.format(baskets=15_000), 150),
    "sifted and dense": (f"{data(4, 9000, 40_000, 0)} union all {WIDE.format(items=40, baskets=40_000)}", 9),
    "long baskets": (f"{data(6, 1500, 40_000, 500)} union all {LONG} union all {CLIQUE}", 30),
}
STEPS = {
    "many items": ["buckets", "masks_by_test"],
    "many partners": ["buckets", "slots_from_pairs"],
    "few items": ["slots_from_baskets"],
    "dense": ["from_bitmaps", "masks_by_test"],
    "sifted and dense": ["buckets", "masks_by_join"],
    "long baskets": ["add_long", "projection"],
}
SELF_JOIN = """
    with line as (select distinct * from {table}),
    pair as (select basket, a.item a, b.item b from line a join line b using (basket) where a.item < b.item),
    frequent as (select * from pair qualify count(*) over (partition by a, b) >= {count})
    select [item], count(*) from line group by item having count(*) >= {count}
    union all select [a, b], count(*) from frequent group by all
    union all select [a, x.b, y.b], count(*) from frequent as x join frequent as y using (basket, a) where x.b < y.b
    group by all having count(*) >= {count}
"""


@pytest.mark.parametrize("name", DATA)
def test_large_data_plans_are_exact(duck, tmp_path, name):
    (query, count), table = DATA[name], duck.name_for_table()
    duck.rows(f"create table {table} as {query}")
    expected = sorted(duck.rows(SELF_JOIN.format(table=table, count=count)))
    assert any(len(items) == 3 for items, _ in expected)
    for counting in ("vertical", "projected"):
        script = tmp_path / f"{counting}.sql"
        result = sqlmine.itemsets(
            duck.database, table, **LINES, min_count=count, max_len=3, counting=counting, sql=script
        )
        assert sorted((row.items, row.count) for row in result) == expected
    assert [step for step in STEPS[name] if f"_{step} as" not in script.read_text()] == []


def test_the_plans_settings_do_not_hide_a_callers_later_ones():
    query, count = DATA["many items"]
    with duckdb.connect() as connection:
        sqlmine.itemsets(connection, query=query, **LINES, min_count=count, max_len=2)
        connection.execute("set global preserve_insertion_order = false; set global perfect_ht_threshold = 5")
        settings = "select current_setting('preserve_insertion_order'), current_setting('perfect_ht_threshold')"
        assert connection.execute(settings).fetchall() == [(False, 5)]
