-- One of the lecture's tables, with the items' own names in the item order of the search.
select
{% for column, expression in lines.group_columns %}
    {{ expression }} as {{ column | quote }},
{% endfor %}
{% if holds == "nodes" %}
    itemset.name as item_1
from {{ itemsets }} as itemset
{% else %}
    {% for place in range(1, length + 1) %}
    member_{{ place }}.name as item_{{ place }}{% if absent %}, (member_{{ place }}.id & 1) = 1 as absent_{{ place }}{% endif %}{{ "," if not loop.last or holds == "frequent" }}
    {% endfor %}
    {{ "itemset.count" if holds == "frequent" }}
from {{ itemsets }} as itemset
    {% for place in range(1, length + 1) %}
join {{ items }} as member_{{ place }} on member_{{ place }}.id = itemset.items[{{ place }}]
    {% endfor %}
{% endif %}
{% if lines.groups %}
join {{ lines.groups }} as numbered on numbered.grp = itemset.grp
{% endif %}
