-- The itemsets of some levels, each with its items as a list.
{% for level in levels %}
select key, grp, [{{ level.items | join(", ") }}] as items, {{ level.length }} as length, count from {{ level }}
{{ "union all" if not loop.last }}
{% endfor %}
