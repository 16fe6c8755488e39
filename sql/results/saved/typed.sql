-- Takes the text cells of a saved result. Gives its columns, with their names and types.
select
{% for column in columns %}
    {% set type = types[loop.index0] %}
    {# The JSON parser would round a decimal to a double. #}
    {% set parsed = "::json::varchar[]" if type.endswith("[]") and not type.startswith("decimal") %}
    saved.{{ column.cell }}{{ parsed }}::{{ type }} as {{ column.name | quote }}
    {{- "," if not loop.last }}
{% endfor %}
from ({{ cells }}) as saved
