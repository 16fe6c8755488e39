-- Number the stored rules, and find each one's group in this data. A group that is not here is NULL.
select row_number() over () as rule_id, {{ "numbered.grp" if groups else "0 as grp" }}, stored.*
from {{ stored }} as stored
{% if groups %}
left join {{ groups }} as numbered on true
    {% for column in by %}
        {% if comparable[loop.index0] %}
    and numbered.{{ column }} is not distinct from stored.{{ column }}
        {% else %}
    and cast(numbered.{{ column }} as varchar) is not distinct from cast(stored.{{ column }} as varchar)
        {% endif %}
    {% endfor %}
{% endif %}
