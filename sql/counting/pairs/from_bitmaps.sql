{% from "counting/macros.sql" import baskets_in %}
-- Count {{ "the given pairs" if pairs else "every pair" }} by ANDing their items' bitmaps.
with bitmaps as (
    select cast(bitmap.address as integer) as item, bitmap.chunk, bitmap.bits, item.grp
    from {{ bitmaps }} as bitmap
    join {{ items }} as item on item.id = bitmap.address
)

select one.item as a, other.item as b, cast(sum({{ baskets_in(layout, spell.in_both("one.bits", "other.bits"), "one.chunk") }}) as bigint) as count
{% if pairs %}
from {{ pairs }} as pair
join bitmaps as one on one.item = pair.a
join bitmaps as other on other.item = pair.b and other.chunk = one.chunk
{% else %}
from (
    select cast(bitmap.address as integer) as item, bitmap.chunk, bitmap.bits, item.grp
    from {{ firsts }} as bitmap
    join {{ items }} as item on item.id = bitmap.address
) as one
join bitmaps as other on other.grp = one.grp and other.chunk = one.chunk and one.item < other.item
{% endif %}
group by one.item, other.item
