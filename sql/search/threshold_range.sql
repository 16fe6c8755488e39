-- The lowest and the highest threshold of the groups.
select min(coalesce(item.min_count, sized.min_count)), max(coalesce(item.min_count, sized.min_count))
from {{ baskets.groups }} as sized
left join (select distinct grp, min_count from {{ baskets.items }}) as item on item.grp = sized.grp
