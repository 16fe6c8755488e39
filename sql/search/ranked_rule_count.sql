{% from "items/ids.sql" import item_key %}
{% from "search/macros.sql" import reaches %}
-- The count of the rule with a given rank, among those with one consequent. Longer consequents can only raise it.
select rule.count
from (select key, count, unnest(items) as item from {{ itemsets }}) as rule
join {{ itemsets }} as antecedent on antecedent.key = xor(rule.key, {{ item_key(ids, "rule.item") }})
where {{ reaches("rule.count", "antecedent.count", goal.filter.min_confidence) }}
order by rule.count desc
limit 1 offset {{ goal.rules - 1 }}
