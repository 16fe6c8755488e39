{# Text without the spaces and control characters around it. Plain trim() would leave tabs and line breaks. #}
{% macro trimmed(text) -%}
regexp_replace({{ text }}, '^[\p{Cc}\pZ]+|[\p{Cc}\pZ]+$', '', 'g')
{%- endmacro %}
