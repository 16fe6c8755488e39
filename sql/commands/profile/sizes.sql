{% from "items/macros.sql" import identity, has_basket, line_count %}
-- How many baskets hold each number of distinct items.
select size, {{ line_count(lines) }}
from (
    select count(distinct item) as size{{ ", max(weight) as weight" if lines.weighted }}
    from {{ lines }}
    where {{ has_basket(lines) }}
    group by {{ identity(lines) }}
) as baskets
group by size
