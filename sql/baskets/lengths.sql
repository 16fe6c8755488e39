-- How many lists there are of each length.
select len(items), count(*)
from {{ baskets }}
group by len(items)
