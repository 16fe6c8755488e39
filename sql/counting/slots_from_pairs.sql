-- Under each root, number the projected baskets afresh. That number is their bit in each of their items' bitmaps.
select address, dense_rank() over (partition by space order by basket) - 1 as slot
from {{ projection }}
