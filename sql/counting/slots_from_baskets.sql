{% from "counting/macros.sql" import address %}
{% from "pairs/macros.sql" import row_start %}
-- Tree projection: each basket under a root sets its bit in the bitmaps of those of its items that are wanted there.
select wanted.address, line.slot
from (
    select numbered.space, numbered.slot, unnest(listed.items) as item
    from {{ numbering }} as numbered
    join {{ baskets }} as listed on listed.basket = numbered.basket
) as line
{% if in_order %}
join {{ wanted }} as wanted on wanted.pair = {{ row_start("line.item", id_limit) }} + line.space
where line.item > line.space
{% else %}
join {{ wanted }} as wanted on wanted.address = {{ address("line.space", "line.item", id_limit) }}
{% endif %}
{% if with_roots %}
union all
select {{ address("space", "space", id_limit) }}, slot from {{ numbering }}
{% endif %}
