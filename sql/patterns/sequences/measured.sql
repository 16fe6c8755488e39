{% import "patterns/rule_measures.sql" as formulas %}
{% from "search/macros.sql" import holds %}
-- A pattern of two or more steps is a rule from its earlier steps to its last.
with as_rules as (
    select
        found.length,
        found.id,
        found.grp,
        found.codes,
        found.count,
        earlier.count as antecedent_count,
        last_step.count as consequent_count,
        sized.total as total_baskets
    from {{ patterns }} as found
    join {{ groups }} as sized on sized.grp = found.grp
    left join {{ counts }} as earlier on earlier.length = found.length - found.step_length and earlier.id = found.before
    left join {{ counts }} as last_step on last_step.length = found.step_length and last_step.id = found.last_step
)

select
    length,
    id,
    grp,
    codes,
    count,
    {{ formulas.support() }} as support,
    case when antecedent_count is not null then {{ formulas.confidence() }} end as confidence,
    case when antecedent_count is not null then {{ formulas.lift() }} end as lift,
    total_baskets as total_entities
from as_rules
{% if wanted %}
where {{ holds(wanted, "count", "antecedent_count", "consequent_count", "total_baskets") }}
{% endif %}
