{% from "plain/macros.sql" import filled, of %}
-- The taxonomy join: each line stands for {{ "its item and for " if leaves_take_part }}each ancestor of its item.
select {{ of("line", lines.carried) }}, {{ spell.unmarked("above.ancestor") }} as item
from {{ lines }} as line
join {{ ancestors }} as above on above.node = {{ filled("line.item") }}
{% if leaves_take_part %}
union all
select {{ of("line", lines.carried) }}, {{ spell.unmarked(filled("line.item")) }} as item
from {{ lines }} as line
{% endif %}
