{% from "search/macros.sql" import holds %}
-- Rules: look up the count of each side, and keep the splits that reach the thresholds.
select
    left_side.grp,
    split.length,
{% for side, (table, size) in sides.items() %}
    {% for list in lists %}
    {{ table }}.{{ list }} as {{ side }}{{ "_" ~ list if list != "items" }},
    {% endfor %}
    {% for position in range(1, size + 1) %}
    {{ table }}.item_{{ position }} as {{ side }}_{{ position }},
    split.{{ side }}_place_{{ position }},
    {% endfor %}
    {{ table }}.count as {{ side }}_count,
{% endfor %}
    split.count,
    split.total_baskets
from {{ splits }} as split
{% for side, (table, size) in sides.items() %}
join {{ itemsets }} as {{ table }}
    on {{ table }}.length <= {{ size }}{% for position in range(1, size + 1) %} and {{ table }}.place_{{ position }} = split.{{ side }}_place_{{ position }}{% endfor %}

{% endfor %}
where {{ holds(wanted, "split.count", "left_side.count", "right_side.count", "split.total_baskets") }}
{% for side, (table, size) in sides.items() if side in flags %}
    and {{ table }}.meets_{{ side }} = 1
{% endfor %}
