-- Takes JSON records, and adds the text at each pointer as cell_0, cell_1, …
select
    json,
    sqlmine_file,
{% for pointer in pointers %}
    cells[{{ loop.index }}] as cell_{{ loop.index0 }}{{ "," if not loop.last }}
{% endfor %}
from (
    select *, json_extract_string(json, {{ pointers | literal }}) as cells
    from (
{{ records }}
    )
)
