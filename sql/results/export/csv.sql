{% from "results/export/cells.sql" import as_json, sorted %}
-- Takes a result. Gives its CSV cells: lists as JSON, and an apostrophe before text that a spreadsheet would run.
select
{% for column in columns %}
    {% set value = "result." ~ column.name | quote %}
    {% if column.type.id in ("list", "array", "struct", "map") %}
    {{ formulas.guarded_json_sql(as_json(value, column.type)) }}
    {%- elif column.type.id in ("float", "double") %}
    if({{ value }} = '-inf'::double, '''-inf', {{ value }}::double::varchar)
    {%- elif column.type.id.endswith(("int", "integer", "decimal", "bignum")) %}
    {{ value }}
    {%- else %}
    {{ formulas.guarded_sql(value ~ "::varchar") }}
    {%- endif %} as {{ column.header | quote }}{{ "," if not loop.last }}
{% endfor %}
from {{ sorted(table, order) }} as result
