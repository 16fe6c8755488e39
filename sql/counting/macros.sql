{# The numbering of baskets that an itemset's bitmap uses: its root's own, or -1 for that of all baskets. #}
{% macro space(root, projected, absent) -%}
{% if not projected %}-1{% elif absent %}case when ({{ root }} & 1) = 1 then -1 else {{ root }} end{% else %}{{ root }}{% endif %}
{%- endmacro %}

{# One number for an item's bitmap in a space. In the space -1, the item -1 - grp is in every basket of a group. #}
{% macro address(space, item, id_limit) -%}
{% if space == "-1" %}cast({{ item }} as bigint){% else %}(cast({{ space }} as bigint) + 1) * {{ id_limit }} + {{ item }}{% endif %}
{%- endmacro %}

{# The bits set in some words. Two counts fit in DuckDB's smallest integer, so only their sum is widened. #}
{% macro bits_in(words) -%}
{% for pair in words | batch(2) %}cast(bit_count({{ pair | join(") + bit_count(") }}) as integer){{ " + " if not loop.last }}{% endfor %}
{%- endmacro %}

{# The candidates whose count, in a table of id and count, is high enough. #}
{% macro frequent(itemsets, counts, floor) %}
select candidate.*, coalesce(counted.count, 0) as count
from {{ itemsets }} as candidate
{{ "join" if floor else "left join" }} {{ counts }} as counted on counted.id = candidate.id
where coalesce(counted.count, 0) >= greatest(candidate.min_count, {{ floor }})
{% endmacro %}
