{# PostgreSQL's own spellings, in its dialect. See spellings.sql. #}

{# Several times as fast as the hash of a record. #}
{% macro hash_of_number(number) %}hashint8extended({{ number }}, 0){% endmacro %}

{% macro series(first, last) %}generate_series({{ first }}, {{ last }}){% endmacro %}

{% macro large_quotient(dividend, divisor) %}div({{ dividend }}, {{ divisor }}){% endmacro %}

{% macro distinct_members(list) %}array(select distinct member from unnest({{ list }}) as member){% endmacro %}

{% macro json_members(json) %}array(select json_array_elements_text(cast({{ json }} as json))){% endmacro %}

{# Money is no number until it is cast, and a sum must fit in a decimal of Arrow's. #}
{% macro decimal_amount(amount) %}round(cast({{ amount }} as numeric), least(scale(cast({{ amount }} as numeric)), 20)){% endmacro %}
