{% from "export/cells.sql" import as_json, sorted %}
-- Takes a result. Gives its CSV cells: lists as JSON, and an apostrophe before text that a spreadsheet would run.
select
{% for column in columns %}
    {% set value = "result." ~ column.name | quote %}
    {% if column.type.id in ("list", "array", "struct", "map") %}
    {{ as_json(value, column.type) }}
    {%- elif column.type.id in ("float", "double") %}
    if({{ value }} = '-inf'::double, '''-inf', {{ value }}::double::varchar)
    {%- elif column.type.id.endswith(("int", "integer", "decimal", "bignum")) %}
    {{ value }}
    {%- else %}
    regexp_replace({{ value }}::varchar, {{ ("^" ~ formula) | literal }}, '''\0')
    {%- endif %} as {{ column.header | quote }}{{ "," if not loop.last }}
{% endfor %}
from {{ sorted(table, order) }} as result
