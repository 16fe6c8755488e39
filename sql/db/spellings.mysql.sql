{# MySQL's own spellings for `sqlmine compile`, in its dialect. See spellings.sql. #}

{% macro by_bytes(value) %}convert({{ value }} using utf8mb4) collate utf8mb4_0900_bin{% endmacro %}

{% macro if_text(value, text) %}{{ text }}{% endmacro %}

{# It cannot name a value's type, so a column counts as integers if all its values are whole. #}
{% macro is_integer(value) %}{{ value }} = floor({{ value }}){% endmacro %}

{# In a SELECT, a bad cast only warns. A subquery of two rows fails. #}
{% macro refuse(condition, message) %}cast(case when {{ condition }} then (select {{ message }} union all select '') else '0' end as integer){% endmacro %}

{% macro as_written(number) %}{{ number }}{% endmacro %}
