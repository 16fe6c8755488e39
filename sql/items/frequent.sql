{% from "items/ids.sql" import absence, basket_count, is_absent %}
{% set count = "coalesce(counts.count, 0)" if baskets else "node.lines" %}
-- The frequent items with their exact counts{{ ", each followed by its absence" if ids.absent }}.
{# `again`: the nodes are frequent items already, and are all kept, with their counts in other baskets. #}
with counted as (
    select node.id, node.grp, node.name, node.family, node.clan, node.common, {{ count }} as count, sized.total, sized.min_count
    from {{ nodes }} as node
    join {{ groups }} as sized on sized.grp = node.grp
{% if baskets %}
    left join (
        select id, {{ basket_count({"weighted": weighted}) }} as count
        from (select {{ "weight, " if weighted }}unnest(items) as id from {{ baskets }}) as lines
        group by id
    ) as counts on counts.id = node.id
{% endif %}
{% if not again %}
    where {{ count }} >= sized.min_count
{% elif ids.absent %}
    where not {{ is_absent("node.id") }}
{% endif %}
)

select *{% for flag, condition in flags.items() %}, {{ condition }} as {{ flag }}{% endfor %}

from (
    select * from counted
{% if ids.absent %}
    union all
    select {{ absence("id") }}, grp, name, family, clan, common, total - count, total, min_count from counted
{% endif %}
) as items
