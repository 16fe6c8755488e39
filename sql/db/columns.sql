-- Only the columns that are needed, under names of our own.
select
{% for name, expression in columns.items() %}
    {{ expression }} as {{ name }}{{ "," if not loop.last }}
{% endfor %}
from {{ relation }}
