{% from "results/flat/macros.sql" import joined %}
-- The result with each list as text, and then each item in a column of its own.
select
{% for column in columns %}
    {% set cell = "result." ~ column.name | quote %}
    {% if column.kind == "list" %}
    case when {{ cell }} is not null then coalesce({{ joined(cell, column.element, joiner) }}, '') end
    {%- else %}
    {{ cell }}
    {%- endif %} as {{ column.name | quote }}{{ "," if members or not loop.last }}
{% endfor %}
{% for list, names in members.items() %}
    {% set is_last = loop.last %}
    {% for name in names %}
    result.{{ list | quote }}[{{ loop.index }}] as {{ name | quote }}{{ "," if not (is_last and loop.last) }}
    {% endfor %}
{% endfor %}
from {{ rows }} as result
{% if order %}
order by {{ order | order_by("result") }}
{% endif %}
{% if limit %}
limit {{ limit }}
{% endif %}
