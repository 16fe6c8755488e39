-- The result in its printed order.
select *
from {{ table }}
order by {{ order }}
{% if limit %}
limit {{ limit }}
{% endif %}
