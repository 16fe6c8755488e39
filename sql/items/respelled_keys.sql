{% macro plain(text) %}translate(cast({{ text }} as varchar), {{ spaces | literal }}, '{{ " " * spaces | length }}') collate "C"{% endmacro %}
-- A second table's rows, and again for each item that differs from their key only in the kind of its spaces.
select {{ columns | map("quote") | join(", ") }}
from {{ table }}
union all
select {% for name in columns %}{{ "spelled.item" if loop.first else "side." ~ name | quote }}{{ ", " if not loop.last }}{% endfor %}

from {{ table }} as side
join (select distinct item from {{ tally }}) as spelled on {{ plain("spelled.item") }} = {{ plain("side." ~ columns[0] | quote) }}
anti join {{ table }} as exact on cast(exact.{{ columns[0] | quote }} as varchar) collate "C" = spelled.item
