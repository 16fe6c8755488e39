-- A family is the itemsets with one parent. These are the items that its parent implies: its `own`, which were found
-- at this level, and those `inherited` from the levels before. A family with neither has no row.
with families as (
    select
        parent,
        max(grandparent) as grandparent,
        count(*) as members,
        array_agg({{ level.last }}) filter (where is_implied) as own
    from {{ level }}
    group by parent
)

select
    family.parent,
    family.members,
    coalesce(family.own, cast([] as integer[])) as own,
{% if level.parents.families %}
    case when above.parent is null then cast([] as integer[]) else list_concat(above.inherited, above.own) end as inherited
from families as family
left join {{ level.parents.families }} as above on above.parent = family.grandparent
where family.own is not null or above.parent is not null
{% else %}
    cast([] as integer[]) as inherited
from families as family
where family.own is not null
{% endif %}
