-- The rules with a lift above 1, each with its position.
select {{ columns | join(", ") }}, row_number() over (order by {{ order | order_by }}) as position
from {{ rules }}
where count * total_baskets > antecedent_count * consequent_count
