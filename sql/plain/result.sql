-- The {{ kind.name }} with their measures{{ ", best rows first" if order }}.
select
{% for column in by %}
    numbered.group_{{ loop.index }} as {{ column | quote }},
{% endfor %}
{% for column in columns %}
    found.{{ column }}{{ "," if not loop.last }}
{% endfor %}
from {{ rows }} as found
{% if by %}
join {{ groups }} as numbered on numbered.grp = found.grp
{% endif %}
{% if order %}
order by {{ "found.grp, " if by }}{{ order | order_by("found") }}
{% endif %}
