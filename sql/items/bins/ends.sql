-- The lowest and the highest finite value of a column.
select min({{ binner.cell }}), max({{ binner.cell }})
from {{ binner.records }}
{% if floating %}
where abs({{ binner.cell }}) < cast('Infinity' as double)
{% endif %}
