-- The items that each parent implies: its `own`, which were found at this level, and those `inherited` from the levels
-- before. A parent with neither has no row.
with parents as (
    select
        parent,
        max(grandparent) as grandparent,
        count(*) as children,
        array_agg({{ level.last }}) filter (where is_implied) as own
    from {{ level }}
    group by parent
)

select
    this.parent,
    this.children,
    coalesce(this.own, cast([] as integer[])) as own,
{% if level.parents.implied %}
    case when above.parent is null then cast([] as integer[]) else list_concat(above.inherited, above.own) end as inherited
from parents as this
left join {{ level.parents.implied }} as above on above.parent = this.grandparent
where this.own is not null or above.parent is not null
{% else %}
    cast([] as integer[]) as inherited
from parents as this
where this.own is not null
{% endif %}
