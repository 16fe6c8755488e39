-- Takes the cells of a workbook that sqlmine wrote. Gives them without the mark that stands for empty text.
select
{% for column in columns %}
    {% set cell = "raw." ~ column.cell %}
    {% if column.role == "joined" %}
    {{ cell }}
    {%- else %}
    if(ltrim({{ cell }}, {{ empty | literal }}) = '', {{ cell }}[2:], {{ cell }})
    {%- endif %} as {{ column.cell }}{{ "," if not loop.last }}
{% endfor %}
from ({{ cells }}) as raw
