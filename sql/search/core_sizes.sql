-- How many rows of the core have each length and number of optional items.
select length, len(optional_items), count(*)
from {{ core }}
group by 1, 2
