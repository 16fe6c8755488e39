{% from "items/macros.sql" import identity, has_basket %}
-- How many baskets hold each number of distinct items.
select size, count(*)
from (
    select count(distinct item) as size
    from {{ lines }}
    where {{ has_basket(lines) }}
    group by {{ identity(lines) }}
) as baskets
group by size
