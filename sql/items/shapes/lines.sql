-- One line for each item of a basket. An empty item is no item.
select
{% for name, expression in columns.items() %}
    {{ expression }} as {{ name }},
{% endfor %}
{% if item.kind == "text" %}
    nullif({{ item.name | quote | as_text }}, '') as item
{% else %}
    {{ item.name | quote }} as item
{% endif %}
from {{ source }}
