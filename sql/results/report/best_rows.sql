-- Takes a result table, an order, and the type to fetch each column as. Gives the first `limit` rows in that order.
-- Groups take turns: the best row of every group comes before the second best of any.
select
{% for column, type in types.items() %}
    cast(result.{{ column | quote }} as {{ type }}){{ "," if not loop.last }}
{% endfor %}
from (select * from {{ table }}) as result
order by
{% if groups %}
    row_number() over (partition by {{ groups | map("quote") | join(", ") }} order by {{ order | order_by("result") }}) asc,
{% endif %}
    {{ order | order_by("result") }}
limit {{ limit }}
