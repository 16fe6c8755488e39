{% from "items/ids.sql" import is_absent %}
-- From ids back to the items' own names, sorted.
with members as (
    select member.*, item.name, item.total{% for flag in flags %}, item.{{ flag }}{% endfor %}{{ ", coalesce(labelled.label, cast(item.name as varchar)) as label" if labels }}
    from (select key, grp, length, count, unnest(items) as id from {{ itemsets }}) as member
    join {{ baskets.items }} as item on item.id = member.id
{% if labels %}
    left join {{ labels }} as labelled on labelled.name = cast(item.name as varchar)
{% endif %}
)

select
    key,
    grp,
    length,
    count,
{% if baskets.ids.absent %}
    coalesce(array_agg(name order by name asc) filter (where not {{ is_absent("id") }}), []) as items,
    coalesce(array_agg(name order by name asc) filter (where {{ is_absent("id") }}), []) as absent,
    {% if labels %}
    coalesce(array_agg(label order by name asc) filter (where not {{ is_absent("id") }}), []) as labels,
    coalesce(array_agg(label order by name asc) filter (where {{ is_absent("id") }}), []) as absent_labels,
    {% endif %}
{% else %}
    array_agg(name order by name asc) as items,
    {% if labels %}
    array_agg(label order by name asc) as labels,
    {% endif %}
{% endif %}
{% for flag in flags %}
    bool_and({{ flag }}) as only_{{ flag }},
{% endfor %}
    max(total) as total_baskets
from members
group by key, grp, length, count
