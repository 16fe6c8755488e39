{% from "items/ids.sql" import is_absent %}
{% from "counting/macros.sql" import last_address, with_or_without %}
-- An itemset's bitmap is its prefix's, ANDed with its last item's; or, for an absent item, with the complement.
select itemset.id, prefix.chunk, {{ with_or_without(level) }} as bits
from {{ level }} as itemset
join {{ prefixes }} as prefix on prefix.id = itemset.parent
left join {{ items }} as item on item.address = {{ last_address(layout, level) }} and item.chunk = prefix.chunk
where item.bits is not null or {{ is_absent("itemset." ~ level.last) }}
