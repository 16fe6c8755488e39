-- The size of a counting job: its itemsets and the mean count of their roots; the bits that projecting would set; and
-- the most items under one root, with the tests that looking for each in the root's baskets would take.
{% if not pairs %}
-- The pairs' counts are not known, so a fifth of a root's baskets are taken to hold each item under it.
{% endif %}
with roots as (
    select root, itemsets, item.count
    from (select items[1] as root, count(*) as itemsets from {{ itemsets }} where len(items) > 1 group by 1) as rooted
    join {{ items }} as item on item.id = rooted.root
),

under as (
{% if pairs %}
    select a as root, count(*) as partners, sum(count) as bits
    from {{ pairs }}
    where count >= {{ floor }}
{% else %}
    select root, count(distinct item) as partners
    from (select items[1] as root, unnest(items) as item from {{ itemsets }}) as members
{% endif %}
    group by 1
)

select
    sum(itemsets),
    sum(cast(itemsets as double) * count) / sum(itemsets),
    sum({{ "bits" if pairs else "partners * count / 5" }}),
    max(partners),
    sum(partners * count)
from roots
left join under on under.root = roots.root
