{% from "macros.sql" import item_key %}
-- Level 1: {{ "the first items of the given sets" if given else "the frequent items" }}.
select
    cast(id as bigint) as id,
    cast(grp as bigint) as parent,
    id as root,
    id as item,
    {{ item_key("id", seed) }} as key,
    [id] as items,
    grp,
    {{ "cast(0 as bigint) as min_count" if given else "min_count" }},
    count
from {{ items }}
where {{ "id in (select items[1] from " ~ given ~ ")" if given else "count >= min_count" }}
