{% from "items/ids.sql" import is_absent %}
{% macro looked_up(column, ranks) %}list_transform({{ ranks }}, lambda rank: by_rank.{{ column }}[rank]){% endmacro %}
{% set absent = baskets.ids.absent %}
-- From ids back to the items' own names, sorted. Sorting their ranks is much faster than grouping rows in order.
with ranked as materialized (
    select
        item.*,
{% if labels %}
        coalesce(labelled.label, cast(item.name as varchar)) as label,
{% endif %}
        cast(row_number() over (order by item.name asc, item.id asc) as integer) as rank
    from {{ baskets.items }} as item
{% if labels %}
    left join {{ labels }} as labelled on labelled.name = cast(item.name as varchar)
{% endif %}
),

by_id as (
    select list(rank order by id asc) as rank
    from range({{ baskets.ids.limit }}) as ids (id)
    left join ranked using (id)
),

by_rank as (
    select {% for column in ["name", "total"] + ["label"] * (labels is not none) + ["id"] * absent + flags %}list("{{ column }}" order by rank asc) as "{{ column }}"{{ ", " if not loop.last }}{% endfor %}

    from ranked
),

sorted as (
    select key, grp, length, count, {{ spell.sorted("list_transform(items, lambda id: by_id.rank[id + 1])") }} as ranks
    from {{ itemsets }}
    cross join by_id
)

select
    key,
    grp,
    length,
    count,
{% for prefix in [""] + ["absent_"] * absent %}
    {% set ranks = "list_filter(ranks, lambda rank: %s %s)" % ("" if prefix else "not", is_absent("by_rank.id[rank]")) if absent else "ranks" %}
    {{ looked_up("name", ranks) }} as {{ "absent" if prefix else "items" }},
    {% if labels %}
    {{ looked_up("label", ranks) }} as {{ prefix }}labels,
    {% endif %}
{% endfor %}
{% for flag in flags %}
    list_bool_and({{ looked_up(flag, "ranks") }}) as only_{{ flag }},
{% endfor %}
    by_rank.total[ranks[1]] as total_baskets
from sorted
cross join by_rank
