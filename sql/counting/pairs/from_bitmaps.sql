{% from "counting/macros.sql" import baskets_in %}
-- Count {{ "the given pairs" if pairs else "every pair" }} by ANDing their items' bitmaps.
{% macro with_groups(relation) -%}
    select cast(bitmap.address as integer) as item, bitmap.chunk, bitmap.bits, item.grp
    from {{ relation }} as bitmap
    join {{ items }} as item on item.id = bitmap.address
{%- endmacro %}
with bitmaps as (
    {{ with_groups(bitmaps) }}
)

select one.item as a, other.item as b, cast(sum({{ baskets_in(layout, spell.in_both("one.bits", "other.bits"), "one.chunk") }}) as bigint) as count
{% if pairs %}
from {{ pairs }} as pair
join bitmaps as one on one.item = pair.a
join bitmaps as other on other.item = pair.b and other.chunk = one.chunk
{% else %}
from (
    {{ with_groups(firsts) }}
) as one
join bitmaps as other on other.grp = one.grp and other.chunk = one.chunk and one.item < other.item
{% endif %}
group by one.item, other.item
