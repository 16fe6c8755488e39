{# DuckDB expects one row from each list, so in a join it would hash a hundred million unnested rows rather than this
   table, unless this table comes from a list too. #}
-- A small table that many rows will be looked up in.
select {% for column in columns %}unnest(list({{ column }})) as {{ column }}{{ ", " if not loop.last }}{% endfor %}

from {{ relation }}
