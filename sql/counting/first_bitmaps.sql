{% from "items/ids.sql" import is_absent %}
{% from "counting/macros.sql" import last_address, with_or_without %}
-- The first bitmaps are the items' own{{ ". An absent item's is what its item leaves of all baskets" if layout.ids.absent }}.
{% if layout.ids.absent %}
select itemset.id, prefix.chunk, {{ with_or_without(level) }} as bits
from {{ level }} as itemset
join {{ items }} as prefix
    on prefix.address = case when {{ is_absent("itemset.item_1") }} then -1 - itemset.grp else {{ last_address(layout, level) }} end
left join {{ items }} as item on item.address = {{ last_address(layout, level) }} and item.chunk = prefix.chunk
{% else %}
select itemset.id, item.chunk, item.bits
from {{ level }} as itemset
join {{ items }} as item on item.address = {{ last_address(layout, level) }}
{% endif %}
