{# part / whole. A positive number over zero is infinity, and zero over zero is NULL. #}
{% macro ratio(part, whole) -%}
case when {{ whole }} <> 0 then cast({{ part }} as double) / cast({{ whole }} as double) when {{ part }} > 0 then cast('Infinity' as double) end
{%- endmacro %}

{# ln(x!) - (x ln x - x): exact for small x, and by Stirling's series to 11 digits for the rest. #}
{% macro stirling_rest(x, small) -%}
case
    when {{ x }} >= {{ small | length }}
        then ln(6.283185307179586e0 * {{ x }}) / 2 + (1 - (1 - 2e0 / (7 * {{ x }} * {{ x }})) / (30 * {{ x }} * {{ x }})) / (12 * {{ x }})
    {% for rest in small %}when {{ x }} = {{ loop.index0 }} then {{ "%.17e" | format(rest) }} {% endfor %}

end
{%- endmacro %}
