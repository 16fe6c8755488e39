{% from "counting/macros.sql" import in_planes %}
-- Vertical data: a basket has the same slot in the bitmap of each of its items.
with long_enough as (
    select * from {{ baskets }} where len(items) >= {{ shortest }}
),

numbered as (
    select
{% if order %}
        row_number() over ({{ "partition by plane " if layout.planes > 1 }}order by {{ order }}) - 1 as slot,
{% else %}
        basket as slot,
{% endif %}
        plane,
        {{ "list_append(items, -1 - grp)" if layout.ids.absent else "items" }} as items
    from {{ in_planes(layout, "long_enough") }} as basket
)

select cast(item as bigint) as address, plane, slot
from (select plane, slot, unnest(items) as item from numbered) as line
{% if wanted %}
where {{ "item < 0 or " if layout.ids.absent }}item in (select item from {{ wanted }} where space = -1)
{% endif %}
