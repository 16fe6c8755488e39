{# SQL Server's own spellings for `sqlmine compile`, in its dialect. See spellings.sql. #}

{% macro by_bytes(value) %}cast({{ value }} as nvarchar(max)) collate Latin1_General_100_BIN2{% endmacro %}

{% macro marked(text) %}({{ text }} + nchar(1)){% endmacro %}

{% macro unmarked(text) %}left({{ text }}, len({{ text }}) - 1){% endmacro %}

{% macro if_text(value, text) %}{{ text }}{% endmacro %}

{# It cannot name a value's type, so a column counts as integers if all its values are whole. #}
{% macro is_integer(value) %}{{ value }} = floor({{ value }}){% endmacro %}

{% macro refuse(condition, message) %}cast(case when {{ condition }} then {{ message }} else '0' end as integer){% endmacro %}

{% macro as_written(number) %}{{ number }}{% endmacro %}
