{% from "items/ids.sql" import item_key %}
-- Each itemset's subsets with one item less.
select member.key, subset.key as subset, subset.count
from (select key, unnest(items) as item from {{ known }} where length > 1) as member
join {{ known }} as subset on subset.key = xor(member.key, {{ item_key(ids, "member.item") }})
