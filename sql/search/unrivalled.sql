{% from "items/ids.sql" import present %}
-- An implied item will be added to any of its siblings. So if one of them may not meet it, it is searched as usual.
with implied as (
    select itemset.id, itemset.parent, itemset.{{ level.last }} as item, item.family
    from {{ level }} as itemset
    join {{ baskets.items }} as item on item.id = itemset.{{ level.last }}
    where is_implied
),

siblings as (
    select itemset.parent, itemset.{{ level.last }} as item, item.family
    from {{ level }} as itemset
    join {{ baskets.items }} as item on item.id = itemset.{{ level.last }}
    where itemset.parent in (select parent from implied)
),

rivalled as (
    select implied.id
    from implied
    join siblings as sibling on sibling.parent = implied.parent and sibling.family = implied.family and sibling.item <> implied.item
{% for own, other in [("a", "b"), ("b", "a")] if baskets.conflicts %}
    union
    select implied.id
    from implied
    join {{ baskets.conflicts }} as conflicting on conflicting.{{ own }} = implied.item
    join siblings as sibling on sibling.parent = implied.parent and {{ present(baskets.ids, "sibling.item") }} = conflicting.{{ other }}
{% endfor %}
)

select {% for column in columns %}itemset.{{ column }}, {% endfor %}itemset.is_implied and rivalled.id is null as is_implied
from {{ level }} as itemset
left join (select distinct id from rivalled) as rivalled on rivalled.id = itemset.id
