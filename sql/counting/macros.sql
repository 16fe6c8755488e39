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

{# The words of a `prefix` ANDed with those of an `item`, or with their complement if the last item is absent. #}
{% macro with_or_without(layout, level) -%}
{% for word in numbered("w{0}", layout.words) %}
prefix.{{ word }} & xor(coalesce(item.{{ word }}, 0), -cast({{ is_absent("itemset." ~ level.last) }} as integer)) as {{ word }}{{ ", " if not loop.last }}
{%- endfor %}
{%- endmacro %}

{# The bits set in some words. Two counts fit in DuckDB's smallest integer, so only their sum is widened. #}
{% macro bits_in(words) -%}
{% for pair in words | batch(2) %}cast(bit_count({{ pair | join(") + bit_count(") }}) as integer){{ " + " if not loop.last }}{% endfor %}
{%- endmacro %}

{# The candidates whose count, in a table of id and count, is high enough. #}
{% macro frequent(level, counts, floor) %}
select candidate.*, coalesce(counted.count, 0) as count
from {{ level }} as candidate
{{ "join" if floor else "left join" }} {{ counts }} as counted on counted.id = candidate.id
where coalesce(counted.count, 0) >= greatest(candidate.min_count, {{ floor }})
{% endmacro %}
