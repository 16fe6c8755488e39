{# A time, as a number, in whole ticks of so many decimals. #}
{% macro ticks(number, kind, decimals) %}
cast({{ number if kind not in ("decimal", "real", "double") else "round(cast(%s as double) * 1e%d, 0)" % (number, decimals) }} as bigint)
{% endmacro %}
