{# BigQuery's own spellings for `sqlmine compile`, in its dialect. See spellings.sql. #}

{% macro by_bytes(value) %}collate(cast({{ value }} as string), ''){% endmacro %}

{% macro if_text(value, text) %}case when typeof({{ value }}) = 'STRING' then {{ text }} else '' end{% endmacro %}

{% macro is_integer(value) %}typeof({{ value }}) = 'INT64'{% endmacro %}

{% macro refuse(condition, message) %}case when {{ condition }} then error({{ message }}) else 0 end{% endmacro %}

{% macro as_written(number) %}{{ number }}{% endmacro %}
