-- Each partner's bit in the masks of its root. A common item has its own bit, and the others are numbered.
select
    wanted.space,
    wanted.item,
    wanted.address,
    item.common,
    case when item.common is null then cast(row_number() over (partition by wanted.space, item.common order by wanted.item desc) - 1 as integer) end as rare
from {{ wanted }} as wanted
join {{ items }} as item on item.id = wanted.item
