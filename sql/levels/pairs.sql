{% from "macros.sql" import item_key %}
-- Level 2: the frequent pairs.
select
    row_number() over () as id,
    cast(pair.a as bigint) as parent,
    pair.a as root,
    pair.b as item,
    xor({{ item_key("pair.a", seed) }}, {{ item_key("pair.b", seed) }}) as key,
    [pair.a, pair.b] as items,
    item.grp,
    item.min_count,
    pair.count
from {{ pairs }} as pair
join {{ items }} as item on item.id = pair.a
where pair.count >= item.min_count
