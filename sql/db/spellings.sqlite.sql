{# SQLite's own spellings for `sqlmine compile`, in its dialect. See spellings.sql. #}

{# It has no integer wider than a bigint, so this divides first. What still overflows is far from a tie. #}
{% macro large_reaches(part, whole, above, below) %}
{{ part }} - {{ whole }} / {{ below }} * {{ above }} >= ({{ whole }} % {{ below }} * {{ above }} + {{ below }} - 1) / {{ below }}
{% endmacro %}

{% macro by_bytes(value) %}cast({{ value }} as text) collate binary{% endmacro %}

{% macro if_text(value, text) %}case when typeof({{ value }}) in ('text', 'null') then {{ text }} else '' end{% endmacro %}

{% macro is_integer(value) %}typeof({{ value }}) = 'integer'{% endmacro %}

{# Only a trigger may raise an error. But a wrong JSON path is one, and is shown. #}
{% macro refuse(condition, message) %}json_extract('0', case when {{ condition }} then {{ message }} else '$' end){% endmacro %}

{% macro as_name(value) %}case when typeof({{ value }}) = 'real' and {{ value }} = cast({{ value }} as integer) then cast({{ value }} as integer) else {{ value }} end{% endmacro %}

{% macro as_written(number) %}{{ number }}{% endmacro %}
