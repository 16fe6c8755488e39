-- How many pairs fall in each cell.
select cell, count(*) as count
from {{ pairs }}
group by cell
{% if floor > 1 %}
having count(*) >= {{ floor }}
{% endif %}
