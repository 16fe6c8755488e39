{% from "items/ids.sql" import is_absent, present %}
-- Drop the itemsets whose last two items may not meet. All their other pairs passed at an earlier level.
select itemset.*
from {{ level }} as itemset
join {{ baskets.items }} as one on one.id = itemset.{{ level.items[-2] }}
join {{ baskets.items }} as other on other.id = itemset.{{ level.last }}
{% if baskets.conflicts %}
anti join {{ baskets.conflicts }} as conflicting
    on conflicting.a = {{ present(baskets.ids, "one.id") }} and conflicting.b = {{ present(baskets.ids, "other.id") }}
{% endif %}
where one.family <> other.family
{% if baskets.ids.absent %}
    and 0{% for item in level.items %} + cast({{ is_absent(item) }} as integer){% endfor %} <= {{ max_absent }}
{% endif %}
