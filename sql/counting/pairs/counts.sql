{% from "items/ids.sql" import basket_count %}
{% from "counting/pairs/macros.sql" import half_square %}
-- Count each pair's occurrences. It has a cell to itself, from which its items follow.
with counted as (
    select cell, {{ basket_count(baskets) }} as count
    from {{ occurrences }}
    group by cell
    having {{ basket_count(baskets) }} >= {{ floor }}
)

select cast(cell - {{ half_square("b") }} as integer) as a, cast(b as integer) as b, count
from (select cell, count, cast(floor(sqrt(2 * cast(cell as double) + 1)) as bigint) as b from counted) as decoded
