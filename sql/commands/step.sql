{% from "items/ids.sql" import is_absent %}
-- One of the lecture's tables, with the items' own names in the item order of the search.
select
    itemset.grp{% for item in level.items %},
    member_{{ loop.index }}.name as {{ item }}
    {%- if baskets.ids.absent %}, {{ is_absent("itemset." ~ item) }} as absent_{{ loop.index }}{% endif %}
{%- endfor %}{{ ", itemset.count" if counted }}
from {{ level }} as itemset
{% for item in level.items %}
join {{ baskets.items }} as member_{{ loop.index }} on member_{{ loop.index }}.id = itemset.{{ item }}
{% endfor %}
