-- For each itemset of two or more items, its items' counts, in the order of their ids.
select member.key, max(item.total) as total, max(item.count) as commonest, array_agg(item.count order by item.id asc) as counts
from (select key, unnest(items) as id from {{ itemsets }} where len(items) > 1) as member
join {{ items }} as item on item.id = member.id
group by member.key
