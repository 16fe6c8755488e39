-- Under each root, number the baskets that hold it afresh. That number is their bit. Any order will do.
select space, basket, row_number() over (partition by space order by space) - 1 as slot
from (select basket, unnest(items) as space from {{ baskets }} where len(items) >= {{ shortest }}) as line
where space in (select space from {{ wanted }})
