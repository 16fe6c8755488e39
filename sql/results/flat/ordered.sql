-- A stored flat result in order. Its lists are compared item by item, and a list that ends sooner comes first.
select *
from {{ rows }}
order by
{% for name, descending in order %}
    {% for member in members.get(name, []) %}
    {{ member | quote }} asc nulls first{{ "," if not loop.last }}
    {% else %}
    {{ [(name, descending)] | order_by }}
    {% endfor %}
    {{ "," if not loop.last }}
{% endfor %}
