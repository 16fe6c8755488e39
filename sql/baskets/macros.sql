{% from "macros.sql" import basket_columns, draw, has_basket %}

{# Whether a line belongs to a basket of this slice. Every slice tests every line, so this is one hash and no division. #}
{% macro in_slice(keys, slice, slices) %}
{{- has_basket(keys) }}
{%- if slices > 1 %} and (hash({{ keys | join(", ") }}) & {{ 2 ** 40 - 1 }}) between {{ 2 ** 40 * slice // slices }} and {{ 2 ** 40 * (slice + 1) // slices - 1 }}{% endif -%}
{% endmacro %}

{# The columns of a basket beside its items. #}
{% macro basket_head(keys, by, coding, first) -%}
row_number() over ({{ "order by grp" if by }}) - 1 + {{ first }} as basket,
    {{ "grp" if by else "0 as grp" }},
{% if coding.keep_keys %}
    {{ keys | join(", ") }},
{% endif %}
{% if coding.sample_seed is not none %}
    {{ draw(basket_columns(keys, by).split(", "), coding.sample_seed) }} as draw,
{% endif %}
    signature
{%- endmacro %}
