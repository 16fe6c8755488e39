-- The rows of a scan, with tidy column names. A key with values of several types comes as JSON, and is given as text.
select
{% for old, new, type in columns %}
    {% if type == "JSON" %}
    json_extract_string({{ old | quote }}, '$')
    {%- elif type == "JSON[]" %}
    list_transform({{ old | quote }}, lambda element: json_extract_string(element, '$'))
    {%- else %}
    {{ old | quote }}
    {%- endif %} as {{ new | quote }}{{ "," if not loop.last }}
{% endfor %}
from (
{{ scan }}
)
