-- Those rules as offers, ranked.
select
    cast(row_number() over (order by {{ order | order_by("rule") }}, rule.item asc, one.name asc, one.id asc) as integer) as set_id,
    rule.*,
    rule.item as name,
{% if labels %}
    coalesce(offered.label, cast(rule.item as varchar)) as label,
    [coalesce(held.label, cast(one.name as varchar))] as antecedent_labels,
{% endif %}
    [one.name] as antecedent
from {{ rules }} as rule
join {{ items }} as one on one.id = rule.antecedent_id
{% if labels %}
left join {{ labels }} as offered on offered.name = cast(rule.item as varchar)
left join {{ labels }} as held on held.name = cast(one.name as varchar)
{% endif %}
