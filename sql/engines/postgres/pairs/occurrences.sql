{% from "engines/postgres/pairs/macros.sql" import tails %}
{% from "pairs/macros.sql" import row_start %}
{# PostgreSQL pays for every row, and slicing sorted lists makes half as many. #}
-- Each pair of items in each basket, as its place among all pairs.
select basket, {{ row_start("b", id_limit) }} + a as pair
from (
    select basket, a, unnest(rest) as b
    from (
        {{ tails(baskets, cutoff, anchor_limit) | trim | indent(8) }}
    ) as tails
) as pairs
