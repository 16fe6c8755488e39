{% from "results/export/cells.sql" import sorted %}
-- Takes a flat result. Gives two values for each cell: a number or boolean if a sheet holds it exactly, and else text.
-- A sheet keeps 15 digits of a whole number, has no zones, and miscounts the days of 1900.
select
{% for column in columns %}
    {% set value, type = "result." ~ column.name | quote, column.type.id %}
    {% set number %}
    {% if type == "boolean" %}
    {{ value }}
    {%- elif type in ("float", "double") %}
    if(isfinite({{ value }}) and ({{ value }} = 0 or abs({{ value }}::double) between 1e-307 and 1e307), {{ value }}::double, null)
    {%- elif column.is_whole %}
    if(abs({{ value }}::double) < 1e15, {{ value }}::double, null)
    {%- elif type == "decimal" %}
    if(length(trim(replace({{ value }}::varchar, '.', ''), '-0')) <= 15 and abs({{ value }}) < 1e15, {{ value }}::varchar::double, null)
    {%- elif type in ("date", "timestamp") %}
    case when year({{ value }}) between 1901 and 9998 then
        if(epoch_us({{ value }}) % 1000000 = 0, epoch({{ value }}) / 86400 + 25569, null)
    end
    {%- else %}
    null
    {%- endif %}
    {% endset %}
    {{ number | trim }},
    case when {{ number | trim }} is null then
    {% if column.is_list %}
        nullif({{ value }}, '')
    {% else %}
        if(ltrim({{ value }}::varchar, {{ empty | literal }}) = '', {{ empty | literal }}, '') || {{ value }}::varchar
    {% endif %}
    end{{ "," if not loop.last }}
{% endfor %}
from {{ sorted(table, order) }} as result
