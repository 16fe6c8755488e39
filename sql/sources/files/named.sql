{% from "sources/files/macros.sql" import unless %}
-- Takes a scan, and gives its columns under their names. Text is NULL if it is empty, or if the user says so.
select
{% for name, field in fields.items() %}
    {{ unless(field.value, [""] + nulls) if field.may_be else field.value }} as {{ name | quote }}{{ "," if not loop.last }}
{% endfor %}
from (
{{ rows }}
)
