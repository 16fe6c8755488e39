-- How many lists there are of each length.
select len(items), count(*)
from {{ lists }}
group by len(items)
