{% from "files/trimmed.sql" import trimmed %}
-- Takes cells, and gives them trimmed and named. An empty cell is NULL, and an empty row is left out.
select *
from (
    select
    {% for name in names %}
        nullif({{ trimmed("cells.cell_" ~ loop.index0) }}, '') as {{ name | quote }}{{ "," if not loop.last }}
    {% endfor %}
    from (
{{ cells }}
    ) as cells
)
where coalesce({{ names | map("quote") | join(", ") }}) is not null
