"""Plain SQL on DuckDB: what `sqlmine compile` writes, and what an analyst would write by hand."""

import duckdb

import sqlmine.api

_SELF_JOIN = """
create table result as
with lines as (select distinct {basket} as basket, {item} as item from {table}),
items as (select item, count(*) as count from lines group by item),
pairs as (
    select one.item as antecedent, other.item as consequent, count(*) as count
    from lines as one
    join lines as other on other.basket = one.basket and one.item < other.item
    group by all
    having count(*) >= {min_count}
),
rules as (select * from pairs union all select consequent, antecedent, count from pairs)
select
    rules.*,
    rules.count / one.count as confidence,
    confidence * (select count(distinct basket) from lines) / other.count as lift
from rules
join items as one on one.item = antecedent
join items as other on other.item = consequent
where confidence >= {min_confidence}
"""


def compiled(database, clock, table, one_query=False, **options):
    if one_query:
        return _run(
            database, clock, f"create table result as {sqlmine.compile('rules', table, **options, one_query=True)}"
        )
    return _run(database, clock, sqlmine.compile("rules", table, **options, into="result"))


def self_join(database, clock, max_len, **options):
    """It counts each pair once, as a careful analyst would."""
    return _run(database, clock, _SELF_JOIN.format(**options))


def _run(database, clock, sql):
    with clock(), duckdb.connect(database) as connection:
        connection.execute(sql)
        return {"rows": connection.sql("select count(*) from result").fetchall()[0][0]}
