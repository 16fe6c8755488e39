{% from "items/ids.sql" import present_count %}
-- In each group, the highest counts among the rows of the core that hold an item with each flag, and those rows' sizes.
with reaching as (
{% if baskets.ids.absent or goal.flags %}
    {% if baskets.ids.absent %}
    -- An absence is an item only while its item is frequent, so that item's count caps the itemset's.
    {% endif %}
    select member.grp, least(member.count, min({{ present_count(baskets.ids, "item") }})) as reach, length, optional
    from (select key, grp, count, length, len(optional_items) as optional, unnest(items) as id from {{ core }}) as member
    join {{ baskets.items }} as item on item.id = member.id
    group by member.key, member.grp, member.count, length, optional
    having true{% for flag in goal.flags %} and bool_or(item.{{ flag }}){% endfor %}

{% else %}
    select grp, count as reach, length, len(optional_items) as optional
    from {{ core }}
{% endif %}
)

select grp, reach, length, optional, number
from (
    select *, sum(number) over (partition by grp order by reach desc, length asc, optional asc) - number as ahead
    from (select grp, reach, length, optional, count(*) as number from reaching group by 1, 2, 3, 4) as sizes
) as ranked
where ahead < {{ goal.rank }}
order by grp asc, reach desc
