-- Each generator's closure: its items, and those that leave its count unchanged.
{% if only == "maximal" %}
-- If another item leaves it frequent at a lower count, the closure is not maximal.
{% endif %}
with added as (
    select parent, array_agg({{ extensions.last }}) as items, min(count) as lowest
    from {{ extensions }}
    group by parent
)

select
    generator.grp,
    list_sort(case when added.parent is null then [{{ level.items | join(", ") }}] else list_concat([{{ level.items | join(", ") }}], added.items) end) as items,
    generator.count
from {{ level }} as generator
left join added on added.parent = generator.id
where added.parent is null or added.lowest = generator.count
