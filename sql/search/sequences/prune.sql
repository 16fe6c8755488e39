{% from "search/sequences/macros.sql" import item_without %}
-- Prune: keep a candidate only if it is frequent without any one item. Its head and its tail are known to be.
{% if has_gaps %}
-- Without a whole step, its neighbours may be too far apart, so that proves nothing.
{% endif %}
select cast({{ spell.row_position() }} as integer) as id, candidate.*
from {{ joined }} as candidate
{% for dropped in droppable %}
{{ "left join" if has_gaps else "semi join" }} {{ frequent }} as without_{{ dropped }}
    on {% for position in range(1, joined.length) %}without_{{ dropped }}.item_{{ position }} = {{ item_without("candidate", position, dropped) }}{{ " and " if not loop.last }}{% endfor %}

{% endfor %}
where true
{% for dropped in droppable if has_gaps %}
    and (without_{{ dropped }}.id is not null or (candidate.item_{{ dropped }} & candidate.item_{{ dropped + 1 }} & 1) = 1)
{% endfor %}
