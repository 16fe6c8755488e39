{# A pair a < b has the number row_start(b) + a. b² / 2 leaves a few gaps, and saves a subtraction a pair. #}
{% macro half_square(number) %}(({{ number }} * {{ number }}) >> 1){% endmacro %}
{% macro row_start(ids, b) %}{{ half_square("cast(%s as bigint)" % b if ids.limit > 46000 else b) }}{% endmacro %}

{% macro pair_number(ids, one, other) -%}
({{ row_start(ids, "greatest(%s, %s)" % (one, other)) }} + least({{ one }}, {{ other }}))
{%- endmacro %}

{# The given pairs in each of a few long baskets, which hold too many pairs to list. #}
{% macro in_long_baskets(columns, pairs, a, b, long) %}
select one.basket, {% for column in columns %}pair.{{ column }}{{ ", " if not loop.last }}{% endfor %}

from {{ pairs }} as pair
join (select basket, unnest(items) as id from {{ long }}) as one on one.id = pair.{{ a }}
semi join (select basket, unnest(items) as id from {{ long }}) as other on other.id = pair.{{ b }} and other.basket = one.basket
where pair.{{ a }} <> pair.{{ b }}
{% endmacro %}
