{% from "items/ids.sql" import absence %}
-- An offer is an antecedent with one consequent item, under its best rule. It is made to the baskets that hold the
-- antecedent and lack the item, which is an itemset with an absent item. set_id ranks the offers, best first.
with antecedents as (
    select rule_id, array_agg(id order by is_absent asc, id asc) as items
    from {{ members }}
    where is_antecedent
    group by rule_id
),

offers as (
    select
        rule.grp,
        list_append(antecedent.items, {{ absence("offered.id") }}) as items,
        offered.id as item_id,
        offered.item,
        offered.name,
        {{ "rule.consequent_labels[list_position(rule.consequent, offered.item)]" if stored_labels else "cast(null as varchar)" }} as stored_label,
        rule.confidence,
        rule.lift,
        row_number() over (
            partition by antecedent.items, offered.id
            order by {{ order | order_by("rule") }}
        ) as rule_rank,
        rule.count{% for list in shown %},
        rule.{{ list }}{% endfor %}

    from {{ rules }} as rule
    join antecedents as antecedent on antecedent.rule_id = rule.rule_id
    join {{ members }} as offered on offered.rule_id = rule.rule_id and not offered.is_antecedent and not offered.is_absent
)

select
    cast(row_number() over (
        order by {{ order | order_by }}, item asc{% for list in shown %}, {{ list }} asc{% endfor %}

    ) as integer) as set_id,
    {{ "coalesce(labelled.label, stored_label)" if labels else "stored_label" }} as label,
    offer.*
from offers as offer
{% if labels %}
left join {{ labels }} as labelled on labelled.name = cast(offer.item as varchar)
{% endif %}
where rule_rank = 1
