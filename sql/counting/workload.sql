-- The size of a counting job: its itemsets, the mean count of their roots, and the bits that projecting would set.
{% if not pairs %}
-- The pairs' counts are not known, so a fifth of a root's baskets are taken to hold each item under it.
{% endif %}
with rooted as (
    select itemset.items[1] as root, itemset.items, item.count, item.total
    from {{ itemsets }} as itemset
    join {{ items }} as item on item.id = itemset.items[1]
    where len(itemset.items) > 1
)

select
    count(*),
    avg(count),
{% if pairs %}
    (select sum(pair.count) from {{ pairs }} as pair semi join rooted on rooted.root = pair.a where pair.count >= {{ floor }})
{% else %}
    (select sum(count) / 5 from (select distinct root, count, item from (select root, count, unnest(items) as item from rooted) as members) as wanted)
{% endif %}
from rooted
