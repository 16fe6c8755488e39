-- The baskets under each root are numbered afresh, and that number is their bit.
select space, item, basket, dense_rank() over (partition by space order by basket) - 1 as slot
from {{ projection }}
