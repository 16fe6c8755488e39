{% from "search/sequences/macros.sql" import item_without %}
-- The patterns that are a reported one of length {{ level.length }} without one of its items{{ ", and have its count" if only == "closed" }}.
select {{ level.length - 1 }} as length, part.id
from (
{% for dropped in range(1, level.length + 1) %}
    select {% for position in range(1, level.length) %}{{ item_without("whole", position, dropped) }} as item_{{ position }}, {% endfor %}whole.count
    from {{ level }} as whole
    {{ "union all" if not loop.last }}
{% endfor %}
) as shorter
join {{ level.parents }} as part on {% for item in level.parents.items %}part.{{ item }} = shorter.{{ item }}{{ " and " if not loop.last }}{% endfor %}

{% if only == "closed" %}
where part.count = shorter.count
{% endif %}
