{% from "items/ids.sql" import basket_count %}
-- The length of the longest basket that repeats often enough to be frequent.
select max(len(twin.items))
from (
    select grp, list_sort(items) as items, {{ basket_count(baskets) }} as count
    from {{ baskets.table }}
    where len(items) >= {{ shortest }}
    group by 1, 2
) as twin
join (select distinct grp, min_count from {{ baskets.items }}) as threshold on threshold.grp = twin.grp
where twin.count >= threshold.min_count
