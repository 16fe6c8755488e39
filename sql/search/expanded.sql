{% from "search/macros.sql" import subset_key %}
-- The itemsets that the core stands for. The bits of a mask pick the optional items to add.
select
    xor(key, {{ subset_key(ids, "optional_items", "mask", most) }}) as key,
    grp,
    list_concat(items, {{ spell.picked("optional_items", "mask") }}) as items,
    length + cast(bit_count(mask) as integer) as length,
    count
from (
    select *, {{ spell.series(0, "(cast(1 as bigint) << cast(len(optional_items) as integer)) - 1") }} as mask
    from {{ core }}
) as masked
