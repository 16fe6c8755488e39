{% from "files/trimmed.sql" import trimmed %}
-- Takes cells, and gives them trimmed and named. An empty cell is NULL, and an empty row is left out.
select
{% for name in names %}
    {% set cell = "cells.cell_" ~ loop.index0 %}
    nullif({{ trimmed(cell) if padded else cell }}, '') as {{ name | quote }}{{ "," if not loop.last }}
{% endfor %}
from (
{{ cells }}
) as cells
where regexp_matches(concat(*columns(*)), '[^\p{Cc}\pZ]')
