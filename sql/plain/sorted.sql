{% from "plain/macros.sql" import of %}
-- Each itemset with the places of its items, in the order of their names.
select
    part.grp,
    part.length,
    part.count,
    part.total as total_baskets,
{% for flag in flags %}
    {{ "max" if flag == "containing" else "min" }}(part.is_{{ flag }}) as meets_{{ flag }},
{% endfor %}
{% for id in ids %}
    {% if counted %}
    max(case when part.position = {{ loop.index }} then part.item_count end) as count_{{ loop.index }},
    {% endif %}
    max(case when part.position = {{ loop.index }} then part.place else 0 end) as place_{{ loop.index }},
{% endfor %}
{% if counted %}
    max(part.item_count) as commonest,
{% endif %}
    row_number() over (order by {{ of("part", ids) }}) as itemset
from {{ members }} as part
group by part.grp, part.length, part.count, part.total, {{ of("part", ids) }}
