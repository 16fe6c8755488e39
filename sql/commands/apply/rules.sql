{% from "commands/apply/macros.sql" import comparable %}
-- Number the stored rules, and find each one's group in this data. A group that is not here is NULL.
select {{ spell.any_number() }} as rule_id, {{ "numbered.grp" if lines.groups else "0 as grp" }}, stored.*
from {{ stored }} as stored
{% if lines.groups %}
left join {{ lines.groups }} as numbered on true
    {% for column in lines.group_cells %}
        {% set kind = matched_as[loop.index0] %}
        {% if kind %}
    and {{ comparable("numbered." ~ column, kind) }} is not distinct from {{ comparable("stored." ~ column, kind) }}
        {% else %}
    and numbered.{{ column }} is not distinct from stored.{{ column }}
        {% endif %}
    {% endfor %}
{% endif %}
