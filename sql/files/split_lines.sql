{% from "files/trimmed.sql" import trimmed %}
-- Takes lines, and gives the trimmed cells of each as `items`. Only a line with a quote needs the slower pattern.
select
    case
        when contains(line, '"') then list_transform(
            regexp_extract_all(line || {{ delimiter | literal }}, {{ cell | literal }}, 1),
            lambda cell: case
                when regexp_full_match(cell, '\s*"([^"]|"")*"\s*')
                    then {{ trimmed("replace(regexp_extract(cell, '\"(.*)\"', 1), '\"\"', '\"')") }}
                else {{ trimmed("cell") }}
            end
        )
        {% if padded %}
        else list_transform(string_split(line, {{ delimiter | literal }}), lambda cell: {{ trimmed("cell") }})
        {% else %}
        else string_split(line, {{ delimiter | literal }})
        {% endif %}
    end as items
from (
{{ lines }}
)
