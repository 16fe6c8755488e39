{% from "search/macros.sql" import holds %}
-- The rules that were asked for, each with its sides' items and its four counts.
select
    rule.key,
    rule.antecedent as antecedent_key,
    antecedent.grp,
    antecedent.length + consequent.length as length,
{% for side in ["antecedent", "consequent"] %}
    {% for list in lists %}
    {{ side }}.{{ list }} as {{ side }}{{ "_" ~ list if list != "items" }},
    {% endfor %}
{% endfor %}
    rule.count,
    rule.antecedent_count,
    consequent.count as consequent_count,
    antecedent.total_baskets
from {{ rules }} as rule
join {{ named }} as antecedent on antecedent.key = rule.antecedent
join {{ named }} as consequent on consequent.key = xor(rule.key, rule.antecedent)
where {{ holds(spec.rule_filter, "rule.count", "rule.antecedent_count", "consequent.count", "antecedent.total_baskets") }}
{% for side in ["antecedent", "consequent"] %}
    {% if spec.bounds.of_side(side) %}
    and {{ side }}.length <= {{ spec.bounds.of_side(side) }}
    {% endif %}
    {% if side in spec.question.asked %}
    and {{ side }}.only_{{ side }}
    {% endif %}
{% endfor %}
