{% from "items/ids.sql" import of_group %}
-- Level 1: the frequent items. In a pattern, an item is twice its id, plus 1 if it starts a step.
select
    item.id,
    0 as head,
    0 as tail,
    item.id * 2 + 1 as item_1,
    1 as steps,
    1 as step_length,
    cast(null as integer) as before,
    cast(null as integer) as last_step,
{% for flag in flags %}
    item.{{ flag }},
{% endfor %}
    item.grp,
    counted.count
from {{ items }} as item
join {{ counts }} as counted on counted.pattern = item.id
where counted.count >= {{ of_group(floors, "item.grp") }}
