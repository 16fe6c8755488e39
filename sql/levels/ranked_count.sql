-- The count of the itemset with a given rank, among those that hold an item with each flag.
{% if absent %}
-- An absence is an item only while its item is frequent, so that item's count caps the itemset's.
{% endif %}
with itemsets as (
{% for level in levels %}
    select key, items, count from {{ level }}{{ " union all" if not loop.last }}
{% endfor %}
)

{% if absent or goal.flags %}
select {{ "least(member.count, min(case when (item.id & 1) = 1 then item.total - item.count else item.count end))" if absent else "member.count" }} as reach
from (select key, count, unnest(items) as id from itemsets) as member
join {{ items }} as item on item.id = member.id
group by member.key, member.count
having true{% for flag in goal.flags %} and bool_or(item.{{ flag }}){% endfor %}

{% else %}
select count as reach
from itemsets
{% endif %}
order by reach desc
limit 1 offset {{ goal.rank - 1 }}
