"""The plans that only large or lopsided data picks give what a plain self-join gives."""

import pytest

import sqlmine
from tests.helpers import LINES

NOISE = "select range // {length} as basket, cast(hash(range) % {items} as integer) as item from range({lines})"
PLANTED = "select basket, (basket % 7) * 3 + step as item from range({baskets}) as b (basket), range(4) as s (step)"
LONG = "select basket, item from range(5) as b (basket), range(1500) as i (item)"
DATA = {
    "buckets": (f"{NOISE.format(length=12, items=3000, lines=180_000)} union all {PLANTED.format(baskets=15_000)}", 20),
    "array": (f"{NOISE.format(length=12, items=900, lines=480_000)} union all {PLANTED.format(baskets=900)}", 45),
    "long": (
        f"{NOISE.format(length=6, items=1500, lines=6000)} union all {PLANTED.format(baskets=500)} union all {LONG}",
        14,
    ),
}
SELF_JOIN = """
    with line as (select distinct * from {table}),
    pair as (select basket, a.item as a, b.item as b from line as a join line as b using (basket) where a.item < b.item),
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
    step = {"buckets": "_runs as", "array": "_wanted_buckets as", "long": "_add_long as"}[name]
    assert step in script.read_text()
