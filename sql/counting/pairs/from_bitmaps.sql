{% from "counting/macros.sql" import bits_in %}
-- On dense data, count every pair by ANDing the items' bitmaps.
with bitmaps as (
    select bitmap.*, item.grp
    from {{ bitmaps }} as bitmap
    join {{ items }} as item on item.id = bitmap.address
)

select a, b, count
from (
    select
        cast(one.address as integer) as a,
        cast(other.address as integer) as b,
        cast(sum({{ bits_in(numbered("one.w{0} & other.w{0}", words)) }}) as bigint) as count
    from bitmaps as one
    join bitmaps as other on other.grp = one.grp and other.chunk = one.chunk and one.address < other.address
    group by one.address, other.address
) as counted
where count >= {{ floor }}
