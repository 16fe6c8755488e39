{# A cell as a value to bin. Dates and times become microseconds; NaN is NULL; a 32-bit 0.7 stays 0.7. #}
{% macro number(cell, kind) %}
{% if kind == "timestamp" %}epoch_us({{ spell.to_microseconds(cell) }})
{% elif kind in ("date", "time") %}epoch_us({{ cell }})
{% elif kind == "real" %}nullif(cast(cast({{ cell }} as varchar) as double), cast('NaN' as double))
{% elif kind == "double" %}nullif({{ cell }}, cast('NaN' as double))
{% elif kind == "decimal" %}case when {{ cell }} * 0 = 0 then {{ cell }} end{# PostgreSQL's may be NaN or infinite #}

{% else %}{{ cell }}
{% endif %}
{% endmacro %}

{# A cell as a value to keep. #}
{% macro category(cell, kind) %}
{% if kind == "integer" %}{{ cell }}
{% elif kind in ("real", "double") %}regexp_replace({{ spell.double_as_text(number(cell, kind) | trim) }}, '[.]0$', '')
{% else %}nullif({{ cell | as_text }}, '')
{% endif %}
{% endmacro %}

{% macro edge(value, kind) -%}
{% if kind in ("real", "double") %}cast('{{ value }}' as double){% else %}{{ "{:f}".format(value) }}{% endif %}
{%- endmacro %}

{# Whether a value lies in a range. #}
{% macro inside(cell, range, kind) -%}
{{ cell }} {{ "is not null" if range.low is none else ">= " ~ edge(range.low, kind) }}
{%- if range.high is not none %} and {{ cell }} {{ "<=" if range.closed else "<" }} {{ edge(range.high, kind) }}{% endif %}
{%- endmacro %}
