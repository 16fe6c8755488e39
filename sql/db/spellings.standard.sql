{# Standard SQL's spellings for `sqlmine compile`, for the dialects that have none of their own. See spellings.sql. #}

{% macro by_bytes(value) %}cast({{ value }} as varchar(4000)){% endmacro %}

{% macro if_text(value, text) %}{{ text }}{% endmacro %}

{# It cannot name a value's type, so a column counts as integers if all its values are whole. #}
{% macro is_integer(value) %}{{ value }} = floor({{ value }}){% endmacro %}

{% macro refuse(condition, message) %}cast(case when {{ condition }} then {{ message }} else '0' end as integer){% endmacro %}

{% macro as_written(number) %}{{ number }}{% endmacro %}
