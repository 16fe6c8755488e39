-- Each projected basket as a mask of its items' positions.
select space, bit_or(cast(1 as bigint) << position) as mask
from {{ projection }}
group by basket, space
