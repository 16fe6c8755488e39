-- The counts of the patterns that a threshold is found from: those of two or more steps that were asked for.
{% for level in levels %}
select grp, count from {{ level }} where steps > 1{% for flag in flags %} and {{ flag }}{% endfor %}

{{ "union all" if not loop.last }}
{% endfor %}
