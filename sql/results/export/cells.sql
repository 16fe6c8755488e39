{# A value as JSON. Infinity and NaN become strings, as JSON has no such numbers. #}
{% macro as_json(value, type) -%}
{% if type.id in ("float", "double") -%}
if(isfinite({{ value }}), to_json({{ value }}), ('"' || to_json({{ value }}) || '"')::json)
{%- elif type.id in ("list", "array") and (type | string).startswith(("FLOAT", "DOUBLE")) -%}
to_json(list_transform({{ value }}, lambda element: {{ as_json("element", type.children[0][1]) }}))
{%- else -%}
to_json({{ value }})
{%- endif %}
{%- endmacro %}

{# The rows in order. Sorting in a subquery keeps the terms from binding to the formatted columns of the same name. #}
{% macro sorted(table, order) -%}
(select * from {{ table }}{% if order %} order by {{ order | order_by }}{% endif %})
{%- endmacro %}

{# Text as the value of an XML attribute. #}
{% macro as_xml(text) -%}
({{ text }}).replace('&', '&amp;').replace('<', '&lt;').replace('>', '&gt;').replace('"', '&quot;')
    .replace(chr(9), '&#9;').replace(chr(10), '&#10;').replace(chr(13), '&#13;')
{%- endmacro %}

{# The names of a list of items and of its absent items, if it has such a column. #}
{% macro item_names(side, absent) -%}
({{ side }}::varchar[]{% if absent %} || list_transform({{ absent }}::varchar[], lambda name: 'not ' || name){% endif %})
{%- endmacro %}

{# Each itemset that rules have on a side, once, as JSON text: text groups in far less memory than a list. #}
{% macro rule_sides(table, sides) -%}
(
{% for side, absent in sides.items() %}
    {{ "union " if not loop.first }}select to_json({{ item_names(side, absent) }})::varchar as names from {{ table }}
{% endfor %}
)
{%- endmacro %}
