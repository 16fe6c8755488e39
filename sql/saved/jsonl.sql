-- Takes a saved JSON Lines file. Gives its values as text.
-- Amounts are cut from the line itself, since the JSON parser would round them to doubles.
select
{% for column in columns %}
    {% if column.role == "amount" %}
    coalesce(
        nullif(regexp_extract(json, {{ ('[{,]\\s*"' ~ column.header ~ '"\\s*:\\s*(-?[0-9][-+.0-9eE]*)') | literal }}, 1), ''),
        cells[{{ loop.index }}]
    )
    {%- else %}
    cells[{{ loop.index }}]
    {%- endif %} as {{ column.cell }}{{ "," if not loop.last }}
{% endfor %}
from (select json, json_extract_string(json, {{ pointers | literal }}) as cells from {{ lines }})
