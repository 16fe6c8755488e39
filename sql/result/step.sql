-- One of the lecture's tables, with the items' own names in the item order of the search.
select
{% for column in by_names %}
    numbered.group_{{ loop.index }} as {{ column | quote }},
{% endfor %}
{% for place in range(1, length + 1) %}
    {% if level_1_nodes %}
    itemset.name as item_1
    {% else %}
    member_{{ place }}.name as item_{{ place }}{% if absent %}, (member_{{ place }}.id & 1) = 1 as absent_{{ place }}{% endif %}{{ "," if not loop.last }}
    {% endif %}
{% endfor %}
    {{ ", itemset.count" if counted }}
from {{ itemsets }} as itemset
{% for place in range(1, length + 1) if not level_1_nodes %}
join {{ items }} as member_{{ place }} on member_{{ place }}.id = itemset.items[{{ place }}]
{% endfor %}
{% if groups %}
join {{ groups }} as numbered on numbered.grp = itemset.grp
{% endif %}
