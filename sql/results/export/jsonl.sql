{% from "results/export/cells.sql" import as_json, sorted %}
-- Takes a result. Gives each row as the text of a JSON object.
select concat(
{% for column in columns %}
    {{ (("{" if loop.first else ",") ~ column.key ~ ":") | literal }},
    coalesce({{ as_json("result." ~ column.name | quote, column.type) }}::varchar, 'null'),
{% endfor %}
    '}'
) as line
from {{ sorted(table, order) }} as result
