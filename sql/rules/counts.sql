{% from "macros.sql" import reaches %}
-- The rules that were asked for, each with its sides' items and its four counts.
select
    rule.key,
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
where {{ reaches("rule.count", "rule.antecedent_count", options.min_confidence) }}
{% if options.min_lift %}
    and {{ reaches("rule.count * antecedent.total_baskets", "rule.antecedent_count * consequent.count", options.min_lift) }}
{% endif %}
{% for side in ["antecedent", "consequent"] %}
    {% if options["max_" ~ side] %}
    and {{ side }}.length <= {{ options["max_" ~ side] }}
    {% endif %}
    {% if options[side] %}
    and {{ side }}.only_{{ side }}
    {% endif %}
{% endfor %}
