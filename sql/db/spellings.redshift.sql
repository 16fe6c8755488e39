{# Redshift's own spellings for `sqlmine compile`, in its dialect. See spellings.sql. #}

{% macro by_bytes(value) %}collate(cast({{ value }} as varchar(max)), 'case_sensitive'){% endmacro %}

{% macro marked(text) %}({{ text }} || chr(1)){% endmacro %}

{% macro unmarked(text) %}left({{ text }}, len({{ text }}) - 1){% endmacro %}

{% macro if_text(value, text) %}{{ text }}{% endmacro %}

{# It cannot name a value's type, so a column counts as integers if all its values are whole. #}
{% macro is_integer(value) %}{{ value }} = floor({{ value }}){% endmacro %}

{% macro refuse(condition, message) %}cast(case when {{ condition }} then {{ message }} else '0' end as integer){% endmacro %}
