-- The best few rules from each item to one other.
-- A rule's vote is high if it is confident, but less so if it rests on few baskets or its consequent sells anyway.
-- Votes are whole numbers, so that their sum does not depend on the order of adding.
with rules as (
    select
        one.id as antecedent_id,
        other.id as item_id,
        other.name as item,
        pair.count,
        cast(pair.count as double) / one.count as confidence,
        cast(pair.count * one.total as double) / (one.count * other.count) as lift,
        cast(power(cast(pair.count as double) / (one.count + 20), 3) / power(cast(other.count as double), 0.6e0) * 1e15 as bigint) as vote
    from (
        select item_1 as a, item_2 as b, count from {{ pairs }}
        union all
        select item_2, item_1, count from {{ pairs }}
    ) as pair
    join {{ items }} as one on one.id = pair.a
    join {{ items }} as other on other.id = pair.b
    where pair.count >= one.min_count
{% if members %}
        -- An ancestor may lead to an item, but is not offered.
        and cast(other.name as varchar) in (select cast(item as varchar) from {{ members }})
{% endif %}
)

select *
from (
    select *, row_number() over (partition by antecedent_id order by {{ "vote desc, " if voted }}{{ order | order_by }}, item asc) as place
    from rules
) as ranked
where place <= {{ each }}
