-- Takes split lines, and gives their cells as cell_0, cell_1, …, and last whatever stands beyond that width.
select
{% for position in range(width) %}
    items[{{ position + 1 }}] as cell_{{ position }},
{% endfor %}
    array_to_string(items[{{ width + 1 }}:], '') as cell_{{ width }}
from (
{{ split_lines }}
)
