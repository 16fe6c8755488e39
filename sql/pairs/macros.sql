{# A pair a < b has the place row_start(b) + a among all pairs. b² / 2 leaves a few gaps, and saves a subtraction a pair. #}
{% macro row_start(b, id_limit) %}(({{ "cast(" ~ b ~ " as bigint)" if id_limit > 46000 else b }} * {{ b }}) >> 1){% endmacro %}

{% macro pair_place(one, other, id_limit) -%}
({{ row_start("greatest(" ~ one ~ ", " ~ other ~ ")", id_limit) }} + least({{ one }}, {{ other }}))
{%- endmacro %}

{# The given pairs in each of a few long baskets, which hold too many pairs to list. #}
{% macro in_long_baskets(columns, pairs, a, b, long) %}
select one.basket, {% for column in columns %}pair.{{ column }}{{ ", " if not loop.last }}{% endfor %}

from {{ pairs }} as pair
join (select basket, unnest(items) as id from {{ long }}) as one on one.id = pair.{{ a }}
semi join (select basket, unnest(items) as id from {{ long }}) as other on other.id = pair.{{ b }} and other.basket = one.basket
where pair.{{ a }} <> pair.{{ b }}
{% endmacro %}
