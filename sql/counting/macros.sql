{% from "items/ids.sql" import is_absent, present %}

{# The space of a root's bitmaps: the root's own, or -1 for that of all baskets. No basket lists an absent root. #}
{% macro space(layout, root) -%}
{% if not layout.projected %}-1{% elif layout.ids.absent %}case when {{ is_absent(root) }} then -1 else {{ root }} end{% else %}{{ root }}{% endif %}
{%- endmacro %}

{# One number for an item's bitmap in a space. In the space -1, the item -1 - grp is in every basket of a group. #}
{% macro address(ids, space, item) -%}
{% if space == "-1" %}cast({{ item }} as bigint){% else %}(cast({{ space }} as bigint) + 1) * {{ ids.limit }} + {{ item }}{% endif %}
{%- endmacro %}

{# The address of the last item of an `itemset` of a level. #}
{% macro last_address(layout, level) -%}
{{ address(layout.ids, space(layout, "itemset.item_1"), present(layout.ids, "itemset." ~ level.last)) }}
{%- endmacro %}

{# The bits of a `prefix` that its last `item` has too; or, if that is absent, lacks. An item has no row for an empty chunk. #}
{% macro with_or_without(level) -%}
case
    when not {{ is_absent("itemset." ~ level.last) }} then {{ spell.in_both("prefix.bits", "item.bits") }}
    when item.bits is null then prefix.bits
    else {{ spell.in_first_only("prefix.bits", "item.bits") }}
end
{%- endmacro %}

{# Each row of a relation, once for each bit that is set in its weight. That bit's position is the row's plane. #}
{% macro in_planes(layout, relation) -%}
{% if layout.planes == 1 or layout.planes_given %}(select *, {{ "weight" if layout.planes_given else 0 }} as plane from {{ relation }}){% else %}
(
    select * from (select *, {{ spell.series(0, layout.planes - 1) }} as plane from {{ relation }}) as spread
    where ((weight >> cast(plane as integer)) & 1) = 1
)
{%- endif %}
{%- endmacro %}

{# The baskets that the bits of a chunk stand for. A chunk lies in one plane, and there a bit counts 2^plane. #}
{% macro baskets_in(layout, bits, chunk) -%}
{% if layout.planes == 1 %}{{ spell.bits_set(bits) }}{% else %}(cast({{ spell.bits_set(bits) }} as bigint) << cast({{ chunk }} % {{ layout.planes }} as integer)){% endif %}
{%- endmacro %}

{# Whether a set is one item that a basket lists. #}
{% macro is_single(ids) %}len(items) = 1{{ " and not " ~ is_absent("items[1]") if ids.absent }}{% endmacro %}

{# The candidates whose count, in a table of id and count, is high enough. #}
{% macro frequent(level, counts, floor) %}
select candidate.*, coalesce(counted.count, 0) as count
from {{ level }} as candidate
{{ "join" if floor else "left join" }} {{ counts }} as counted on counted.id = candidate.id
where coalesce(counted.count, 0) >= greatest(candidate.min_count, {{ floor }})
{% endmacro %}
