-- Each projected basket as a mask of its items' places.
select space, bit_or(cast(1 as bigint) << place) as mask
from {{ projection }}
group by basket, space
