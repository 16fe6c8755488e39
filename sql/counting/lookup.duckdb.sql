{# DuckDB expects one row from each list, so in a join it would hash a hundred million unnested rows rather than this
   table, unless this table comes from a list too. It looks keys up in an array, four times as fast, only if it can tell
   that they span less than 2^20. The unsigned modulo changes no key, but tells it that. #}
-- A small table that many rows will be looked up in.
select
{% if below <= 2 ** 20 %}
    cast(cast(unnest(list({{ key }})) as uinteger) % cast({{ below }} as uinteger) as integer) as {{ key }}
{%- else %}
    unnest(list({{ key }})) as {{ key }}
{%- endif %}
{% for column in columns %},
    unnest(list({{ column }})) as {{ column }}
{%- endfor %}

from {{ relation }}
where {{ key }} is not null
