{% from "search/macros.sql" import settled %}
-- A rule's confidence, less the best of those with the same consequent and a part of its antecedent, or none of it.
{# An antecedent is among its own subsets. There it stands for the empty one. #}
{% set improvement %}
    cast(rule.count as double) / rule.antecedent_count - max(
        case
            when shorter.subset = shorter.key then cast(rule.consequent_count as double) / rule.total_baskets
            else cast(whole.count as double) / shorter.count
        end
    )
{% endset %}
select rule.key, rule.antecedent_key, {{ settled(improvement) }} as improvement
from {{ rules }} as rule
join {{ subsets }} as shorter on shorter.key = rule.antecedent_key
join {{ known }} as whole on whole.key = xor(xor(rule.key, rule.antecedent_key), shorter.subset)
group by rule.key, rule.antecedent_key, rule.count, rule.antecedent_count
