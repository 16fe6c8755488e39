-- Takes a flat result. Gives its number of rows, and each column's longest text in UTF-16 units, as a sheet counts.
select
    count(*),
{% for column in columns %}
    {% set text = "result." ~ column.name | quote ~ "::varchar" %}
    {% if column.type.id in ("float", "double") %}
    0
    {%- else %}
    coalesce(max(length(regexp_replace({{ text }}, '[\x{10000}-\x{10FFFF}]', '..', 'g'))), 0)
    {%- endif %}{{ "," if not loop.last }}
{% endfor %}
from {{ table }} as result
