{% from "items/ids.sql" import item_key %}
-- Split each row that stands for itemsets of more than {{ longest }} items, by the first optional item that is added.
select key, grp, items, length, count, case when length + len(optional_items) > {{ longest }} then cast([] as integer[]) else optional_items end as optional_items
from {{ core }}
union all
select
    xor(key, {{ item_key(ids, "optional_items[place]") }}),
    grp,
    list_append(items, optional_items[place]),
    length + 1,
    count,
    case when length + 1 < {{ longest }} then {{ spell.after("optional_items", "place") }} else cast([] as integer[]) end
from (
    select *, {{ spell.series(1, "len(optional_items)") }} as place
    from {{ core }}
    where length + len(optional_items) > {{ longest }} and length < {{ longest }}
) as overlong
