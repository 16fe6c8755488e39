{% from "apply/macros.sql" import key %}
-- Number the stored rules, and find each one's group in this data. A group that is not here is NULL.
select row_number() over () as rule_id, {{ "numbered.grp" if groups else "0 as grp" }}, stored.*
from {{ stored }} as stored
{% if groups %}
left join {{ groups }} as numbered on true
    {% for column in by %}
        {% set kind = matched_as[loop.index0] %}
        {% if kind %}
    and {{ key("numbered." ~ column, kind) }} is not distinct from {{ key("stored." ~ column, kind) }}
        {% else %}
    and numbered.{{ column }} is not distinct from stored.{{ column }}
        {% endif %}
    {% endfor %}
{% endif %}
