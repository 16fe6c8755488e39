-- Takes the cells of a saved JSON file. Gives those of the result's columns.
-- Amounts, items and lists of numbers are cut from the record itself, since the JSON parser would round them to doubles.
{% set number, list = "-?[0-9][-+.0-9eE]*", "\\[[-+.0-9eE, ]*\\]" %}
{% set numbers = {"amount": number, "member": number, "items": list, "list": list} %}
select
{% for column in columns %}
    {% if column.role in numbers and column.header.isidentifier() %}
    {% set pattern = '[{,]\\s*"' ~ column.header ~ '"\\s*:\\s*(' ~ numbers[column.role] ~ ')' %}
    coalesce(nullif(regexp_extract(json, {{ pattern | literal }}, 1), ''), saved.{{ column.cell }})
    {%- else %}
    saved.{{ column.cell }}
    {%- endif %} as {{ column.cell }}{{ "," if not loop.last }}
{% endfor %}
from ({{ cells }}) as saved
