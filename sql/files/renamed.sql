-- The rows of a scan, with tidy column names.
select
{% for old, new in names.items() %}
    {{ old | quote }} as {{ new | quote }}{{ "," if not loop.last }}
{% endfor %}
from (
{{ scan }}
)
