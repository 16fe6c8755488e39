{% from "patterns/controls/macros.sql" import expected_count %}
-- The count that each rule would have if, in each stratum, its sides were independent.
select rule.key, rule.antecedent_key, {{ expected_count(bits) }} as expected_count
from {{ rules }} as rule
left join {{ counts }} as one on one.set_id = rule.antecedent_key
left join {{ counts }} as other on other.set_id = xor(rule.key, rule.antecedent_key) and other.stratum = one.stratum
group by rule.key, rule.antecedent_key
