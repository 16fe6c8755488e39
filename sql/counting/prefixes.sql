{% from "items/ids.sql" import item_key %}
{% set length = parents.length + 1 %}
-- Level {{ length }} of the given sets: their distinct prefixes of that length.
with prefixes as (
    select distinct {% for item in parents.items %}items[{{ loop.index }}] as {{ item }}, {% endfor %}items[{{ length }}] as item_{{ length }}
    from {{ sets }}
    where len(items) >= {{ length }}
)

select
    {{ spell.any_number() }} as id,
    prefixes.*,
    xor(parent.key, {{ item_key(ids, "prefixes.item_%d" % length) }}) as key,
    parent.id as parent,
    parent.grp,
    parent.min_count
from prefixes
join {{ parents }} as parent on {% for item in parents.items %}parent.{{ item }} = prefixes.{{ item }}{{ " and " if not loop.last }}{% endfor %}
