-- Takes the text cells of a saved result. Gives its columns, with their names and types.
select
{% for column in columns %}
    {% set type = types[loop.index0] %}
    saved.{{ column.cell }}{{ "::json::varchar[]" if type.endswith("[]") }}::{{ type }} as {{ column.name | quote }}
    {{- "," if not loop.last }}
{% endfor %}
from ({{ cells }}) as saved
