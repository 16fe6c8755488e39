-- The size of a counting job, as the fields of a Workload.
with roots as (
    select
        partner.root,
        max(root.count) as count,
        sum(partner.itemsets) as members,
        count(*) as partners,
        count(case when item.common is null then 1 end) as rare_partners,
        bool_and(partner.item >= partner.root) as in_order,
{% if pairs %}
        sum(pair.count) as slots
{% else %}
        -- The pairs' counts are not known, so a fifth of a root's baskets are taken to hold each partner.
        sum(root.count) / 5 as slots
{% endif %}
    from {{ partners }} as partner
    join {{ items }} as root on root.id = partner.root
    join {{ items }} as item on item.id = partner.item
{% if pairs %}
    left join {{ pairs }} as pair on pair.a = partner.root and pair.b = partner.item
{% endif %}
    group by partner.root
)

select
    sum(members) / 2,
    sum(cast(members as double) * count) / sum(members),
    sum(count),
    sum(slots),
    max(rare_partners),
    sum(rare_partners * count),
    min(cast(in_order as integer))
from roots
