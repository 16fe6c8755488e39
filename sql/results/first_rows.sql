{% set temporal = ("date", "timestamp") %}
-- The first rows of a result, to show. Dates come as text, since Python would take infinity for the year 9999.
select
{% for column in columns %}
    {% set name = "result." ~ column.name | quote %}
    {% if column.kind in temporal or column.element in temporal %}
    cast({{ name }} as varchar{{ "[]" if column.element }}) as shown_{{ loop.index }}
    {%- else %}
    {{ name }}
    {%- endif %}{{ "," if not loop.last }}
{% endfor %}
from {{ rows }} as result
order by {{ order | order_by("result") }}
limit {{ limit }}
