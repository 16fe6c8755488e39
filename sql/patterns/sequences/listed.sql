{% from "items/ids.sql" import of_group %}
-- The patterns that were asked for, each with its items as a list.
{% for level in levels %}
select {{ level.length }} as length, id, grp, [{{ level.items | join(", ") }}] as codes, steps, step_length, before, last_step, count
from {{ level }}
where count >= {{ of_group(floors, "grp") }}{% for flag in flags %} and {{ flag }}{% endfor %}

{{ "union all" if not loop.last }}
{% endfor %}
