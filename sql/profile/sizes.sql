{% from "macros.sql" import basket_columns, has_basket %}
-- How many baskets hold each number of distinct items.
select size, count(*)
from (
    select count(distinct item) as size
    from {{ lines }}
    where {{ has_basket(keys) }}
    group by {{ basket_columns(keys, by) }}
) as baskets
group by size
