-- From each bit back to its basket.
with hits as (
    select bitmap.set_id, bitmap.space, bitmap.chunk * {{ layout.width }} + positions.position as slot
    from {{ bitmaps }} as bitmap
    cross join (select cast(position as integer) as position from (select {{ spell.series(0, layout.width - 1) }} as position) as series) as positions
    where {{ spell.is_set("bitmap.bits", "positions.position") }}
)

{% if numbering %}
select hit.set_id, case when hit.space = -1 then hit.slot else numbering.basket end as basket
from hits as hit
left join {{ numbering }} as numbering on numbering.space = hit.space and numbering.slot = hit.slot
{% else %}
select set_id, slot as basket
from hits
{% endif %}
