-- The itemsets of all levels.
{% for level in levels %}
select key, grp, items, cast(len(items) as integer) as length, count from {{ level }}{{ " union all" if not loop.last }}
{% endfor %}
