{# DuckDB's own spellings for `sqlmine compile`, where most engines need none. See spellings.sql. #}

{% macro as_name(value) %}
case when typeof({{ value }}) in ('FLOAT', 'DOUBLE') then regexp_replace(cast({{ value }} as varchar), '[.]0$', '') else cast({{ value }} as varchar) end
{% endmacro %}
