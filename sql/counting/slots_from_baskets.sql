{% from "counting/macros.sql" import address %}
-- Tree projection: each basket under a root sets its bit in the bitmaps of those of its items that are wanted there.
select line.space, line.item, line.basket, line.slot
from (
    select numbered.space, numbered.basket, numbered.slot, unnest(listed.items) as item
    from {{ numbering }} as numbered
    join {{ baskets }} as listed on listed.basket = numbered.basket
) as line
join {{ wanted }} as wanted
    on {{ address("wanted.space", "wanted.item", id_limit) }} = {{ address("line.space", "line.item", id_limit) }}
{% if in_order %}
where line.item >= line.space
{% endif %}
