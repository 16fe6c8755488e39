-- The rules whose confidence no rule with the same consequent, and a subset of the antecedent, reaches.
with beaten as (
    select rule.key, rule.antecedent
    from {{ rules }} as rule
    join {{ subsets }} as shorter on shorter.key = rule.antecedent and shorter.subset <> shorter.key
    join {{ known }} as whole on whole.key = xor(xor(rule.key, rule.antecedent), shorter.subset)
    where whole.count * rule.antecedent_count >= rule.count * shorter.count
)

select rule.*
from {{ rules }} as rule
anti join beaten on beaten.key = rule.key and beaten.antecedent = rule.antecedent
