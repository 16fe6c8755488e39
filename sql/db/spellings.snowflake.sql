{# Snowflake's own spellings for `sqlmine compile`, in its dialect. See spellings.sql. #}

{% macro by_bytes(value) %}collate(cast({{ value }} as varchar), ''){% endmacro %}

{% macro if_text(value, text) %}case when is_varchar(to_variant({{ value }})) then {{ text }} else '' end{% endmacro %}

{% macro is_integer(value) %}is_integer(to_variant({{ value }})){% endmacro %}

{% macro refuse(condition, message) %}cast(case when {{ condition }} then {{ message }} else '0' end as integer){% endmacro %}

{% macro as_written(number) %}{{ number }}{% endmacro %}
