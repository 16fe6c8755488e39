-- The result in its printed order.
select *
from {{ table }}
{% if order %}
order by {{ order }}
{% endif %}
{% if limit %}
limit {{ limit }}
{% endif %}
