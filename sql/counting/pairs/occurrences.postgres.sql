{% from "counting/pairs/tails.sql" import tails %}
{% from "counting/pairs/macros.sql" import row_start %}
{# PostgreSQL pays for every row, and slicing sorted lists makes half as many. #}
-- Each pair of items in each basket, as its number.
select basket, {{ row_start(ids, "b") }} + a as pair
from (
    select basket, a, unnest(rest) as b
    from (
        {{ tails(baskets, cutoff, ids.anchor_limit) | trim | indent(8) }}
    ) as tails
) as pairs
