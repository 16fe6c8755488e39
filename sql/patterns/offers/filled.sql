-- The offers of rules, and the popular items that follow them. Those have no rule, and so no measure.
select grp, {{ lines.basket_cells | join(", ") }}, name as item, {{ "label, " if offers.labelled }}rank, confidence, lift, {{ offers.lists | join(", ") }}
from {{ made }}
union all
select
    grp,
    {{ lines.basket_cells | join(", ") }},
    filler.name,
{% if offers.labelled %}
    {{ "coalesce(labelled.label, cast(filler.name as varchar))" if labels else "cast(filler.name as varchar)" }},
{% endif %}
    rank,
    null,
    null{{ ", []" * offers.lists | length }}
from {{ fillers }} as filler
{% if labels %}
left join {{ labels }} as labelled on labelled.name = cast(filler.name as varchar)
{% endif %}
