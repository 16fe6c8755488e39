-- Each itemset with each of those choices, and the places of the items that it picks.
select
    whole.itemset,
    whole.length,
    whole.count,
    whole.total_baskets,
{% for column in carried %}
    choice.{{ column }},
{% endfor %}
{% for column in picks %}
    case choice.{{ column }} {% for place in places %}when {{ loop.index }} then whole.{{ place }} {% endfor %}else 0 end as {{ column }}{{ "," if not loop.last }}
{% endfor %}
from {{ itemsets }} as whole
join {{ choices }} as choice on choice.length = whole.length
{% if containing %}
where whole.meets_containing = 1
{% endif %}
