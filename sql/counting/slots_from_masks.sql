{% from "counting/macros.sql" import in_planes %}
-- Equal projected baskets share a slot in each plane of their number. It is set for each partner in their masks.
with useful as (
    select * from {{ masks }} where cast(bit_count(commons) as integer) + bit_count(rares) >= {{ shortest - 1 }}
),

numbered as (
    select space, commons, rares, plane, row_number() over (partition by space, plane order by space) - 1 as slot
    from {{ in_planes(layout, "useful") }} as masked
)

select partner.address, numbered.plane, numbered.slot
from numbered
join {{ bits }} as partner on partner.space = numbered.space
where (coalesce(numbered.commons >> partner.common, numbered.rares >> partner.rare) & 1) = 1
