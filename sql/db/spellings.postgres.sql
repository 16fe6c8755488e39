{# PostgreSQL's own spellings, in its dialect. See spellings.sql. #}

{# Several times as fast as the hash of a record. #}
{% macro hash_of_number(number) %}hashint8extended({{ number }}, 0){% endmacro %}

{% macro series(first, last) %}generate_series({{ first }}, {{ last }}){% endmacro %}

{% macro large_quotient(dividend, divisor) %}div({{ dividend }}, {{ divisor }}){% endmacro %}

{% macro distinct_members(list) %}array(select distinct member from unnest({{ list }}) as member){% endmacro %}

{% macro to_microseconds(time) %}{{ time }}{% endmacro %}

{% macro json_members(json) %}array(select json_array_elements_text(cast({{ json }} as json))){% endmacro %}

{# Money is no number until it is cast, and a sum must fit in a decimal of Arrow's. #}
{% macro decimal_amount(amount) %}round(cast({{ amount }} as numeric), least(scale(cast({{ amount }} as numeric)), 20)){% endmacro %}

{% macro picked(list, mask) %}
array(
    select member from unnest({{ list }}) with ordinality as members (member, place)
    where (({{ mask }} >> cast(place - 1 as integer)) & 1) = 1 order by place
)
{% endmacro %}

{% macro chunk_of(position, width) %}bit_or(cast(rpad('1', {{ width }}, '0') as varbit) >> cast({{ position }} as integer)){% endmacro %}

{% macro bits_set(chunk) %}bit_count({{ chunk }}){% endmacro %}

{% macro is_set(chunk, position) %}get_bit({{ chunk }}, {{ position }}) = 1{% endmacro %}

{% macro xor_of(list, number) %}(select coalesce(bit_xor({{ number }}), 0) from unnest({{ list }}) as member){% endmacro %}

{% macro sorted(list) %}array(select member from unnest({{ list }}) as member order by member){% endmacro %}

{% macro if_text(value, text) %}case when coalesce(jsonb_typeof(to_jsonb({{ value }})), 'string') = 'string' then {{ text }} else '' end{% endmacro %}

{% macro is_integer(value) %}cast(pg_typeof({{ value }}) as text) in ('smallint', 'integer', 'bigint'){% endmacro %}

{% macro refuse(condition, message) %}cast(case when {{ condition }} then {{ message }} else '0' end as integer){% endmacro %}
