-- From each bit back to its basket.
with hits as (
    select word.set_id, word.space, word.first_slot + positions.position as slot
    from {{ bits }} as word
    cross join (select cast(position as integer) as position from (select {{ spell.series(0, 62) }} as position) as series) as positions
    where ((word.bits >> positions.position) & 1) = 1
)

{% if numbering %}
select hit.set_id, case when hit.space = -1 then hit.slot else numbering.basket end as basket
from hits as hit
left join {{ numbering }} as numbering on numbering.space = hit.space and numbering.slot = hit.slot
{% else %}
select set_id, slot as basket
from hits
{% endif %}
