-- Rows in order, or the first few of them.
select *
from {{ rows }}
{% if order %}
order by {{ order | order_by }}
{% endif %}
{% if limit %}
limit {{ limit }}
{% endif %}
