{% from "items/ids.sql" import item_key %}
-- Level 2: the frequent pairs.
select
    {{ spell.any_number() }} as id,
    pair.a as item_1,
    pair.b as item_2,
    xor({{ item_key(ids, "pair.a") }}, {{ item_key(ids, "pair.b") }}) as key,
    cast(pair.a as bigint) as parent,
    cast(item.grp as bigint) as grandparent,
    item.count as parent_count,
    item.grp,
    item.min_count,
    pair.count
from {{ pairs }} as pair
join {{ items }} as item on item.id = pair.a
where pair.count >= item.min_count
