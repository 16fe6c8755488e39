{% from "items/ids.sql" import present_count %}
-- The count of the itemset with a given rank, among those that hold an item with each flag.
{% if baskets.ids.absent %}
-- An absence is an item only while its item is frequent, so that item's count caps the itemset's.
{% endif %}
{% if baskets.ids.absent or goal.flags %}
select least(member.count, min({{ present_count(baskets.ids, "item") }})) as reach
from (select key, count, unnest(items) as id from {{ itemsets }}) as member
join {{ baskets.items }} as item on item.id = member.id
group by member.key, member.count
having true{% for flag in goal.flags %} and bool_or(item.{{ flag }}){% endfor %}

{% else %}
select count as reach
from {{ itemsets }}
{% endif %}
order by reach desc
limit 1 offset {{ goal.rank - 1 }}
