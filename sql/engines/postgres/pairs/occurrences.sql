{% from "engines/postgres/pairs/macros.sql" import tails %}
{# PostgreSQL pays for every row, and slicing sorted lists makes half as many. #}
-- Each pair of items in each basket, a < b.
select basket, a, unnest(rest) as b
from (
    {{ tails(baskets, cutoff, anchor_limit) | trim | indent }}
) as tails
