{# The rows come nearly in this order, so sorting is cheap, while a hash table of every basket and root would spill. #}
-- Each projected basket as a mask of its items' positions.
select space, bit_or(cast(1 as bigint) << position) as mask
from (select * from {{ projection }} order by basket, space) as sorted
group by basket, space
