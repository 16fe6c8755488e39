{# A time, as a number, in whole ticks of so many decimals. #}
{% macro ticks(number, kind, decimals) %}
{% if kind == "decimal" %}cast(round(cast({{ number }} as decimal(28, 9)) * {{ 10 ** decimals }}, 0) as bigint)
{% elif kind in ("real", "double") %}cast(round({{ number }} * 1e{{ decimals }}) as bigint)
{% else %}cast({{ number }} as bigint)
{% endif %}
{% endmacro %}
