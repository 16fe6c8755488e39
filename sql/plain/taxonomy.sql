{% from "plain/macros.sql" import filled %}
-- The rows of the taxonomy: an item, and its ancestors named level=value. An empty cell is NULL.
select distinct
    {{ filled("source." ~ levels[0] | quote) }} as node{% for level in levels[1:] %},
    {{ (level ~ "=") | literal }} || {{ filled("source." ~ level | quote) }} as level_{{ loop.index }}
{%- endfor %}

from {{ taxonomy }} as source
