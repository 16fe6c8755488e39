"""Small results, to save and to load back."""

import duckdb

from sqlmine.db.duckdb.engine import DuckDB
from sqlmine.results.export import export
from sqlmine.results.saved import saved_query

FORMATS = ["csv", "jsonl", "parquet"]
ORDER = (("lift", True), ("count", True))
BY_COUNT = (("count", True),)
METADATA = {
    "format": 1,
    "version": "0.1.0",
    "kind": "rules",
    "source": "it's <牛奶> \\x41",
    "options": {"min_confidence": "1/4"},
    "baskets": 12,
    "items": 9,
    "min_count": 2,
}
RULES = r"""
    select antecedent, consequent, n::bigint as count, n / 12 as support, n / a as confidence, n * 12 / (a * c) as lift,
        a::bigint as antecedent_count, c::bigint as consequent_count, 12::bigint as total_baskets
    from (values
        (['007', 'salt, sea'], ['7'], 2, 3, 7),
        (['say "hi"', 'it''s'], ['{{ x }}', '牛奶'], 3, 3, 3),
        (['<b>&amp;</b>', 'two' || chr(10) || 'lines\'], ['=1+1'], 2, 7, 11),
        (['7'], ['NULL'], 4, 7, 4)
    ) as t (antecedent, consequent, n, a, c)
"""
ITEMSETS = """
    select items, len(items) as length, n::bigint as count, n / 12 as support, 12::bigint as total_baskets
    from (values ([3], 9), ([-1, 3], 5), ([-1, 3, 20], 2)) as t (items, n)
"""


def save(con, query, path, order=ORDER, **metadata):
    con.execute(f"create or replace table result as {query}")
    export(con, "result", order, METADATA | metadata, path, replace=True)
    return path


def load(con, path):
    return con.sql(saved_query(DuckDB(con), str(path))[0])


def results():
    con = duckdb.connect()
    return con.execute(f"create table rules as {RULES}; create table itemsets as {ITEMSETS}")
