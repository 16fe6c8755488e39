{% from "items/ids.sql" import item_key %}
-- Join: two frequent itemsets that agree on all but their last items give a candidate with one item more.
select
{% for item in level.items %}
    one.{{ item }},
{% endfor %}
    other.{{ level.last }} as item_{{ level.length + 1 }},
    xor(one.key, {{ item_key(ids, "other." ~ level.last) }}) as key,
    one.id as parent,
    one.parent as grandparent,
    one.count as parent_count,
    one.grp,
    one.min_count
from {{ level }} as one
-- Itemsets with one parent agree on all but their last items.
join {{ level }} as other on other.parent = one.parent and one.{{ level.last }} < other.{{ level.last }}
{% if ids.anchor_limit and level.length == 1 %}
where one.item_1 < {{ ids.anchor_limit }}
{% endif %}
