-- How many bits counting every pair on bitmaps would go through. A group takes at least one row of them.
select sum(cast(items as double) * items / 2 * (total + {{ row }}))
from (select count(*) as items, max(total) as total from {{ items }} group by grp) as sizes
