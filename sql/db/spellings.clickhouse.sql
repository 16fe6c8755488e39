{# ClickHouse's own spellings for `sqlmine compile`, in its dialect. See spellings.sql. #}

{% macro by_bytes(value) %}toString({{ value }}){% endmacro %}

{# Its text is always compared by its bytes. #}
{% macro if_text(value, text) %}''{% endmacro %}

{% macro is_integer(value) %}toTypeName({{ value }}) like '%Int%'{% endmacro %}

{% macro refuse(condition, message) %}throwIf(coalesce({{ condition }}, false), {{ message }}){% endmacro %}
