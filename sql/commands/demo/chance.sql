{# A number in [0, 1) that looks random, but depends only on its purpose and keys, in every version of DuckDB. #}
{% macro chance(purpose) -%}
(('0x' || left(md5(concat_ws(':', {{ purpose | literal }}, {{ varargs | join(", ") }})), 8))::bigint / 4294967296)
{%- endmacro %}

{# One element of a list, each as likely as the next. #}
{% macro pick(choices, purpose) -%}
{{ choices }}[1 + floor(len({{ choices }}) * {{ chance(purpose, *varargs) }})::integer]
{%- endmacro %}
