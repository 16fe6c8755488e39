{# Text without the spaces around it. Plain trim() is much the faster, but leaves tabs and line breaks. #}
{% macro trimmed(text) -%}
case when ascii(trim({{ text }})) < 32 or ascii(right(trim({{ text }}), 1)) < 32
    then regexp_replace({{ text }}, '^[\s\pZ]+|[\s\pZ]+$', '', 'g') else trim({{ text }}) end
{%- endmacro %}
