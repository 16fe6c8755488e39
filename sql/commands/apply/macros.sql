{# A value as text that is the same whether it comes from the data, or from a file that spelled it another way. #}
{% macro comparable(value, kind) -%}
{% set text = "cast(" ~ value ~ " as varchar)" %}
{% if kind in ("real", "double") %}
case
    when regexp_matches(lower({{ text }}), '^-?([0-9]+[.]?[0-9]*(e[-+]?[0-9]+)?|inf|infinity|nan)$')
        then cast(cast(cast({{ text }} as double) as {{ kind }}) as varchar)
    else {{ text }}
end
{%- elif kind == "decimal" %}
case when {{ text }} like '%.%' then regexp_replace({{ text }}, '[.]?0*$', '') else {{ text }} end
{%- elif kind == "timestamp" %}
case
    when regexp_matches({{ text }}, '^[-0-9]{10} [.:0-9]+[-+][:0-9]+$') then cast(cast({{ text }} as timestamptz) as varchar)
    else {{ text }}
end
{%- elif kind == "boolean" %}
lower({{ text }})
{%- else %}
{{ text }}
{%- endif %}
{%- endmacro %}

{# The double nearest to a decimal. A direct cast may miss it. #}
{% macro as_double(value) %}cast(cast({{ value }} as varchar) as double){% endmacro %}
