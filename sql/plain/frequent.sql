-- The frequent itemsets of every length. A 0 stands where an itemset has no more items.
{% for level in levels %}
select {{ level.length }} as length, count{% for item in levels[-1].items %}, {{ item if item in level.items else "0 as " ~ item }}{% endfor %}

from {{ level }}
{{ "union all" if not loop.last }}
{% endfor %}
