-- What the measures need, such as the chance of all the items if they were independent. A single item has none of it.
{% macro chance(count) -%}
case when whole.length > 1 then 1e0{% for position in range(1, longest + 1) %} * coalesce(cast({{ count % position }} as double) / whole.total_baskets, 1){% endfor %} end
{%- endmacro %}
select
{% for column in columns %}
    whole.{{ column }},
{% endfor %}
{% if cells %}
    case when whole.length > 1 then whole.total_baskets - cells.with_none end as with_any,
    case when whole.length > 1 and whole.commonest < whole.total_baskets then cells.chi_square end as cells_chi_square,
    {{ chance("whole.total_baskets - whole.count_%d") }} as none_expected,
{% endif %}
    {{ chance("whole.count_%d") }} as all_expected,
    case when whole.length > 1 then whole.commonest end as commonest
from {{ itemsets }} as whole
{% if cells %}
left join {{ cells }} as cells on cells.itemset = whole.itemset
{% endif %}
