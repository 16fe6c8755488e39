-- Takes rows of text, and converts the columns whose every value is of one type.
select * replace (
{% for name, expression in typed.items() %}
    {{ expression }} as {{ name | quote }}{{ "," if not loop.last }}
{% endfor %}
)
from (
{{ rows }}
)
