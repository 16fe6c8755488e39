{% from "counting/macros.sql" import last_address %}
-- An itemset's bitmap is its prefix's, ANDed with its last item's.
select itemset.id, prefix.chunk, {{ spell.in_both("prefix.bits", "item.bits") }} as bits
from {{ level }} as itemset
join {{ prefixes }} as prefix on prefix.id = itemset.parent
{% if layout.projected %}
join {{ items }} as item on item.address = {{ last_address(layout, level) }} and item.chunk = prefix.chunk
{% else %}
    {# One key from both tables makes this join the last, so that the many prefixes stream past the few items. #}
join {{ items }} as item
    on item.chunk * {{ layout.ids.limit }} + item.address = prefix.chunk * {{ layout.ids.limit }} + itemset.{{ level.last }}
{% endif %}
