-- Each stored rule with its four counts on this data. One that never fires stays, with the count 0.
with counted as (
    select
        given.rule_id,
        max(case when given.part = 'whole' then itemset.count end) as count,
        max(case when given.part = 'antecedent' then itemset.count end) as antecedent_count,
        max(case when given.part = 'consequent' then itemset.count end) as consequent_count
    from {{ sets }} as given
    join {{ counts }} as itemset on itemset.items = given.items
    group by given.rule_id
)

select
{% for name, stored in carried.items() %}
    rule.{{ stored | quote }} as {{ name }},
{% endfor %}
    coalesce(counted.count, 0) as count,
    coalesce(counted.antecedent_count, 0) as antecedent_count,
    coalesce(counted.consequent_count, 0) as consequent_count,
    coalesce(sized.total, 0) as total_baskets
from {{ rules }} as rule
left join counted on counted.rule_id = rule.rule_id
left join {{ groups }} as sized on sized.grp = rule.grp
