{% from "items/ids.sql" import item_key %}
-- Join: two frequent itemsets that agree on all but their last items give a candidate with one item more.
{# With `ids`, an itemset has a key, and a parent: the number of all but its last item. Plain SQL has only the items. #}
select
{% for item in level.items %}
    one.{{ item }},
{% endfor %}
    other.{{ level.last }} as item_{{ level.length + 1 }}
{% if ids %}
    , xor(one.key, {{ item_key(ids, "other." ~ level.last) }}) as key
    , one.id as parent
    , one.parent as grandparent
    , one.count as parent_count
    , one.grp
    , one.min_count
{% endif %}
from {{ level }} as one
join {{ level }} as other
    on {% for column in (["parent"] if ids else level.items[:-1]) %}other.{{ column }} = one.{{ column }} and {% endfor %}one.{{ level.last }} < other.{{ level.last }}
{% if ids and ids.anchor_limit and level.length == 1 %}
where one.item_1 < {{ ids.anchor_limit }}
{% endif %}
