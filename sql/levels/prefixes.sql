{% from "macros.sql" import item_key %}
-- Level {{ length }} of the given sets: their distinct prefixes of that length.
with prefixes as (
    select distinct items[1:{{ length - 1 }}] as prefix, items[{{ length }}] as item
    from {{ sets }}
    where len(items) >= {{ length }}
)

select
    row_number() over () as id,
    parent.id as parent,
    parent.root,
    prefixes.item,
    xor(parent.key, {{ item_key("prefixes.item", seed) }}) as key,
    list_append(parent.items, prefixes.item) as items,
    parent.grp,
    parent.min_count
from prefixes
join {{ parents }} as parent on parent.items = prefixes.prefix
