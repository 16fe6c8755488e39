{# Trino's own spellings for `sqlmine compile`, in its dialect. See spellings.sql. #}

{% macro by_bytes(value) %}cast({{ value }} as varchar){% endmacro %}

{# Its text is always compared by its bytes. A bare '' is a varchar(0), which some connectors cannot store. #}
{% macro if_text(value, text) %}cast('' as varchar){% endmacro %}

{% macro is_integer(value) %}typeof({{ value }}) like '%int%'{% endmacro %}

{% macro refuse(condition, message) %}cast(case when {{ condition }} then {{ message }} else '0' end as integer){% endmacro %}
