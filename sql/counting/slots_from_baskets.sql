{% from "counting/macros.sql" import address %}
{% from "counting/pairs/macros.sql" import row_start %}
-- Tree projection: each basket under a root sets its slot in the bitmaps of the root's partners that it holds.
select wanted.address, line.plane, line.slot
from (
    select numbered.space, numbered.plane, numbered.slot, unnest(listed.items) as item
    from {{ numbering }} as numbered
    join {{ baskets }} as listed on listed.basket = numbered.basket
) as line
{% if in_order %}
join {{ wanted }} as wanted on wanted.pair = {{ row_start(ids, "line.item") }} + line.space
where line.item > line.space
{% else %}
join {{ wanted }} as wanted on wanted.address = {{ address(ids, "line.space", "line.item") }}
{% endif %}
{% if with_roots %}
union all
select {{ address(ids, "space", "space") }}, plane, slot from {{ numbering }}
{% endif %}
