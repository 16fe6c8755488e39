{% from "sources/files/macros.sql" import cell as tidy, trimmed, unless %}
{% set nulls = ["NA"] if quotes_all_text else [] %}
-- Takes lines, and adds the trimmed cells of each as `items`. Only a line with a quote needs the slower pattern.
-- A line of only separators and spaces is left out.
select
    *,
    case
        when contains(line, '"') then list_transform(
            regexp_extract_all(line || {{ delimiter | literal }}, {{ cell | literal }}, 1),
            lambda cell: case
                when regexp_full_match(cell, '\s*"([^"]|"")*"\s*')
                    then {{ trimmed("replace(regexp_extract(cell, '\"(.*)\"', 1), '\"\"', '\"')") }}
                else {{ unless(trimmed("cell"), nulls) }}
            end
        )
        {% if padded or nulls %}
        else list_transform(string_split(line, {{ delimiter | literal }}), lambda cell: {{ unless(tidy("cell", padded), nulls) }})
        {% else %}
        else string_split(line, {{ delimiter | literal }})
        {% endif %}
    end as items
from (
{{ lines }}
)
where not regexp_full_match(line, {{ blank | literal }})
