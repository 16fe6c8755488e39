-- The frequent pairs, from their counts in the short baskets and in the long ones.
select a, b, cast(sum(count) as bigint) as count
from {{ parts }}
group by a, b
having sum(count) >= {{ floor }}
