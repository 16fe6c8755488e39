-- The rows of an input, read once, so that those that are checked are those that are used.
select
{% for name, expression in columns.items() %}
    {{ expression }} as {{ name }}{{ "," if not loop.last }}
{% endfor %}
from {{ source }}
