-- The lowest and the highest finite value of a column.
select min({{ cell }}), max({{ cell }})
from {{ records }}
{% if floating %}
where abs({{ cell }}) < cast('Infinity' as double)
{% endif %}
