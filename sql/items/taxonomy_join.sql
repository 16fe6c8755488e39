-- The taxonomy join: each item of the data stands for itself and for each of its ancestors.
with items as (
    select distinct item, {{ "item" | as_text if taxonomy.kind == "text" else "item" }} as name
    from {{ tally }}
    where item is not null
)

{% if taxonomy.leaves_take_part %}
select item, name
from items
union
{% endif %}
select distinct items.item, above.ancestor as name
from items
join {{ taxonomy.ancestors }} as above on above.node = items.name
