-- Each offer to each basket, with its item.
select holder.basket, offer.item_id, holder.set_id
from {{ held }} as holder
join {{ offers }} as offer on offer.set_id = holder.set_id
