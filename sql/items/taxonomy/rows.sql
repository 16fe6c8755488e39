-- A dimension table's rows: the item, and its ancestors named level=value. An empty cell is NULL.
select distinct
    {{ key }} as node{% for level in levels %},
    ({{ (level.name ~ "=") | literal }} || nullif(cast({{ level.name | quote }} as varchar), '')) collate "C" as level_{{ loop.index }}
{%- endfor %}

from {{ taxonomy }}
