{% from "macros.sql" import item_key, reaches %}
-- The count of the rule with a given rank, among those with one consequent. Longer consequents can only raise it.
with itemsets as (
{% for level in levels %}
    select key, items, count from {{ level }}{{ " union all" if not loop.last }}
{% endfor %}
)

select rule.count
from (select key, count, unnest(items) as item from itemsets) as rule
join itemsets as antecedent on antecedent.key = xor(rule.key, {{ item_key("rule.item", seed) }})
where {{ reaches("rule.count", "antecedent.count", confidence) }}
order by rule.count desc
limit 1 offset {{ rank - 1 }}
