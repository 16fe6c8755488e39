-- Takes split lines, and gives their cells as cell_0, cell_1, …, and last whatever stands beyond that width.
-- With a separator, the last column takes those cells too; or the text as it is, if that is a list in brackets.
{% set rest = "regexp_replace(line, " ~ ("^(?:" ~ cell ~ "){" ~ (width - 1) ~ "}") | literal ~ ", '')" %}
select
{% for position in range(width - 1 if separator else width) %}
    items[{{ position + 1 }}] as cell_{{ position }},
{% endfor %}
{% if separator %}
    case
        when len(items) <= {{ width }} then items[{{ width }}]
        when regexp_matches({{ rest }}, '^\s*\w*[(\[{].*[)\]}]\s*$') then trim({{ rest }})
        else array_to_string(list_filter(items[{{ width }}:], lambda item: item <> ''), {{ separator | literal }})
    end as cell_{{ width - 1 }},
    '' as cell_{{ width }},
{% else %}
    array_to_string(items[{{ width + 1 }}:], '') as cell_{{ width }},
{% endif %}
    sqlmine_file
from (
{{ split_lines }}
)
