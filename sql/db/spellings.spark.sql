{# Spark's own spellings, in its dialect. See spellings.sql. Each holds with ANSI mode on or off. #}

{# A window over all rows would run as one task. These numbers count up within each task instead. #}
{% macro any_number() %}monotonically_increasing_id() + 1{% endmacro %}

{% macro row_position() %}cast(row_number() over (order by monotonically_increasing_id()) as bigint){% endmacro %}

{% macro distinct_members(list) %}array_distinct({{ list }}){% endmacro %}

{# Java writes 1.0E7 and 1.0E-4, where DuckDB has no exponent from 0.0001 to below 1e+16. #}
{% macro double_as_text(number) %}
case
    when abs({{ number }}) >= 1e-4 and abs({{ number }}) < 1e16
        then regexp_replace(cast(cast({{ number }} as decimal(38, 21)) as string), '([.][0-9]+?)0*$', '$1')
    when abs({{ number }}) = cast('Infinity' as double) then if({{ number }} > 0, 'inf', '-inf')
    else regexp_replace(
        regexp_replace(regexp_replace(cast({{ number }} as string), '([.]0)?E', 'e+'), '[+]-', '-'), 'e-([0-9])$', 'e-0$1'
    )
end
{% endmacro %}

{% macro json_members(json) %}from_json({{ json }}, 'array<string>'){% endmacro %}
