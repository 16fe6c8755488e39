{% from "counting/macros.sql" import in_planes %}
-- Under each root, number the baskets that hold it afresh. That number is their slot. Any order will do.
with rooted as (
    select *
    from (select basket, {{ "weight, " if layout.planes > 1 }}unnest(items) as space from {{ baskets }} where len(items) >= {{ shortest }}) as line
    where space in (select space from {{ wanted }})
)

select space, plane, basket, row_number() over (partition by space{{ ", plane" if layout.planes > 1 }} order by space) - 1 as slot
from {{ in_planes(layout, "rooted") }} as line
