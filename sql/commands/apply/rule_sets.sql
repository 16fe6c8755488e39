-- The three itemsets to count for each rule. Present items come first, rarest first, so that the root is a rare item.
{% for part, members_of in [("whole", "true"), ("antecedent", "is_antecedent"), ("consequent", "not is_antecedent")] %}
select rule_id, '{{ part }}' as part, grp, array_agg(id order by is_absent asc, id asc) as items
from {{ members }}
where {{ members_of }}
group by rule_id, grp
{{ "union all" if not loop.last }}
{% endfor %}
