-- The sample's finds that are frequent on all baskets.
select itemset.*
from {{ level }} as itemset
join {{ items }} as item on item.id = itemset.item_1
where itemset.count >= item.min_count
