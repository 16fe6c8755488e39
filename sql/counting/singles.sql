{% from "items/ids.sql" import item_key %}
-- Level 1: {{ "the first items of the given sets" if sets else "the frequent items" }}.
select
    cast(id as bigint) as id,
    id as item_1,
    {{ item_key(ids, "id") }} as key,
    cast(grp as bigint) as parent,
    grp,
    {{ "cast(0 as bigint) as min_count" if sets else "min_count" }},
    count
from {{ items }}
{% if sets %}
where id in (select items[1] from {{ sets }})
{% else %}
where count >= min_count
{% endif %}
