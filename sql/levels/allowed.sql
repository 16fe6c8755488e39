{% from "macros.sql" import is_absent, present %}
-- Drop the itemsets whose last two items may not meet. All their other pairs passed at an earlier level.
select itemset.*
from {{ itemsets }} as itemset
join {{ baskets.items }} as one on one.id = itemset.items[{{ length - 1 }}]
join {{ baskets.items }} as other on other.id = itemset.item
{% if baskets.conflicts %}
anti join {{ baskets.conflicts }} as conflicting
    on conflicting.a = {{ present("one.id", absent) }} and conflicting.b = {{ present("other.id", absent) }}
{% endif %}
where one.family <> other.family
{% if absent %}
    and len(list_filter(itemset.items, lambda member: {{ is_absent("member") }})) <= {{ max_absent }}
{% endif %}
