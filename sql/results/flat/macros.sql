{% from "items/bins/macros.sql" import category %}
{# An item as it is written in the text of its list. A whole double has no decimal point, on any engine. #}
{% macro written(item, kind) -%}
{{ category(item, kind) | trim if kind in ("real", "double") else "cast(" ~ item ~ " as varchar)" }}
{%- endmacro %}

{# A list as text. A NULL in it keeps its place. #}
{% macro joined(list, kind, joiner) -%}
array_to_string(list_transform({{ list }}, lambda sqlmine_member: coalesce({{ written("sqlmine_member", kind) }}, '')), {{ joiner | literal }})
{%- endmacro %}
