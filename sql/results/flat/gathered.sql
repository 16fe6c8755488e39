{% from "results/flat/macros.sql" import written %}
-- Gather each list of a flat result from its columns of one item. Empty text sorts first, so later on it is padding.
{% macro item(column, kind) -%}
{% set cell = "flat." ~ column.name | quote %}
{{- written(cell, column.kind) | as_text if kind == "text" else cell }}
{%- endmacro %}
select
{% for name, header in headers.items() %}
    flat.{{ header | quote }} as cell_{{ loop.index0 }},
{% endfor %}
{% for list, columns in members.items() %}
    {% set kind = kinds[list] %}
    list_filter([
    {% for column in columns %}
        {{ "nullif(" ~ item(column, kind) ~ ", '')" if kind == "text" and not loop.first else item(column, kind) }}{{ "," if not loop.last }}
    {% else %}
        case when false then {{ 0 if list == "steps" else item(example, kind) }} end
    {% endfor %}
    ], lambda sqlmine_member: sqlmine_member is not null) as {{ list }}{{ "," if not loop.last }}
{% endfor %}
from {{ rows }} as flat
