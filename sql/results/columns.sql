-- The result, under the user's names.
select
{% for name, expression in columns.items() %}
    {{ expression }} as {{ name | quote }}{{ "," if not loop.last }}
{% endfor %}
from {{ rows }} as found
{% if groups %}
join {{ groups }} as numbered on numbered.grp = found.grp
{% endif %}
