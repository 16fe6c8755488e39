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

{% macro to_microseconds(time) %}{{ time }}{% endmacro %}

{% macro json_members(json) %}from_json({{ json }}, 'array<string>'){% endmacro %}

{% macro picked(list, mask) %}filter({{ list }}, (member, place) -> getbit({{ mask }}, place) = 1){% endmacro %}

{# Spark has no string of bits, so a chunk is always eight bigints, and its width 512. #}
{% macro chunk_of(position, width) %}
array({% for word in range(8) %}
    bit_or(if(shiftright({{ position }}, 6) = {{ word }}, shiftleft(cast(1 as bigint), cast({{ position }} as int)), 0)){{ "," if not loop.last }}
{% endfor %})
{% endmacro %}

{% macro in_both(one, other) %}
array({% for word in range(8) %}{{ one }}[{{ word }}] & {{ other }}[{{ word }}]{{ ", " if not loop.last }}{% endfor %})
{% endmacro %}

{% macro in_first_only(one, other) %}
array({% for word in range(8) %}{{ one }}[{{ word }}] & ~{{ other }}[{{ word }}]{{ ", " if not loop.last }}{% endfor %})
{% endmacro %}

{% macro bits_set(chunk) %}({% for word in range(8) %}bit_count({{ chunk }}[{{ word }}]){{ " + " if not loop.last }}{% endfor %}){% endmacro %}

{% macro is_set(chunk, position) %}getbit(element_at({{ chunk }}, shiftright({{ position }}, 6) + 1), {{ position }} & 63) = 1{% endmacro %}

{% macro xor_of(list, number) %}aggregate({{ list }}, cast(0 as bigint), (so_far, member) -> so_far ^ ({{ number }})){% endmacro %}

{% macro after(list, skipped) %}slice({{ list }}, {{ skipped }} + 1, size({{ list }})){% endmacro %}

{% macro first(list, number) %}slice({{ list }}, 1, {{ number }}){% endmacro %}

{% macro sorted(list) %}sort_array({{ list }}){% endmacro %}

{% macro if_text(value, text) %}case when typeof({{ value }}) like 'string%' then {{ text }} else '' end{% endmacro %}

{% macro is_integer(value) %}typeof({{ value }}) like '%int'{% endmacro %}

{% macro refuse(condition, message) %}case when {{ condition }} then raise_error({{ message }}) else 0 end{% endmacro %}

{# Java writes ten million as 1.0E7. #}
{% macro as_name(value) %}
case
    when typeof({{ value }}) in ('float', 'double') and cast(try_cast(cast({{ value }} as string) as decimal(38, 0)) as double) = try_cast(cast({{ value }} as string) as double)
        then cast(cast(cast({{ value }} as string) as decimal(38, 0)) as string)
    else cast({{ value }} as string)
end
{% endmacro %}
