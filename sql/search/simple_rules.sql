{% from "items/ids.sql" import item_key %}
{% from "search/macros.sql" import reaches %}
-- The counts of the rules that have one consequent.
select rule.grp, rule.count
from (select key, grp, count, unnest(items) as item from {{ itemsets }}) as rule
join {{ itemsets }} as antecedent on antecedent.key = xor(rule.key, {{ item_key(ids, "rule.item") }})
where {{ reaches("rule.count", "antecedent.count", confidence) }}
