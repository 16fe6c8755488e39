{% from "macros.sql" import basket_columns, draw, has_basket %}

{# Whether a line belongs to a basket of this slice. #}
{% macro in_slice(keys, slice, slices) %}
{{- has_basket(keys) }}{{ " and " ~ draw(keys, -1) ~ " % " ~ slices ~ " = " ~ slice if slices > 1 -}}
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
