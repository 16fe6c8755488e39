-- The rows that passed the check, under their own names.
select
{% for cell, name in names.items() %}
    {{ cell }} as {{ name | quote }}{{ "," if not loop.last }}
{% endfor %}
from {{ snapshot }}
{% if numbered %}
order by position
{% endif %}
