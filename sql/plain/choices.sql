-- {{ purpose }}
{% for row in rows %}
{% set is_first = loop.first %}
select {% for number in row %}{{ number }}{{ " as " ~ columns[loop.index0] if is_first }}{{ ", " if not loop.last }}{% endfor %}

{{ "union all" if not loop.last }}
{% endfor %}
