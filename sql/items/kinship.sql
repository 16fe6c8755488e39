-- Number the values of a column that --across or --within names, below 0 so that no number is an item's id.
{% if members %}
-- An ancestor has the value that all its items share, if they do.
{% endif %}
select name, -cast(dense_rank() over (order by label) as integer) as kin
from (
    select name, label from {{ facts }}
{% if members %}
    union all
    select {{ "member.name" | as_text }}, min(fact.label)
    from {{ members }} as member
    left join {{ facts }} as fact on fact.name = {{ "member.item" | as_text }}
    where {{ "member.name" | as_text }} not in (select name from {{ facts }})
    group by member.name
    having count(fact.label) = count(*) and min(fact.label) = max(fact.label)
{% endif %}
) as valued
