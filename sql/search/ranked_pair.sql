-- The count of the pair with a given rank.
select count
from {{ pairs }}
order by count desc
limit 1 offset {{ rank - 1 }}
