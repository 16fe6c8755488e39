-- Bonferroni in layers by length: a p-value times the number of rules of its length that could have been found.
select rule.*, least(1e0, rule.p_value * layer.factor) as p_adjusted
from {{ rules }} as rule
join (select grp, count(*) as frequent from {{ items }} group by grp) as sized on sized.grp = rule.grp
join (
    values
{% for frequent, length, factor in layers %}
        ({{ frequent }}, {{ length }}, {{ "%.17e" | format(factor) }}){{ "," if not loop.last }}
{% endfor %}
) as layer (frequent, length, factor) on layer.frequent = sized.frequent and layer.length = rule.length
