-- The count of each pattern of some levels.
{% for level in levels %}
select {{ level.length }} as length, id, count from {{ level }}
{{ "union all" if not loop.last }}
{% endfor %}
