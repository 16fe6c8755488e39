-- Each pair's count, with its group.
select item.grp, pair.count
from {{ pairs }} as pair
join {{ items }} as item on item.id = pair.a
