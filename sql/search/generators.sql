{% from "items/ids.sql" import item_key %}
-- Generators: no subset with one item less has the same count.
with reducible as (
    select member.key
    from (select key, count, unnest(items) as item from {{ itemsets }} where len(items) > 1) as member
    join {{ subsets }} as subset on subset.key = xor(member.key, {{ item_key(ids, "member.item") }}) and subset.count = member.count
)

select itemset.*
from {{ itemsets }} as itemset
anti join reducible on reducible.key = itemset.key
