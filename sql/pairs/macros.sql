{% macro wide(id, id_limit) %}{{ "cast(" ~ id ~ " as bigint)" if id_limit > 46000 else id }}{% endmacro %}

{# A pair's place in the triangle of all pairs, a < b. #}
{% macro place(a, b, id_limit) %}((({{ wide(b, id_limit) }} * ({{ b }} - 1)) >> 1) + {{ a }}){% endmacro %}

{# A pair's bucket. The modulo also tells the engine the keys' bounds, so that it can keep them in an array. #}
{% macro bucket(a, b, buckets, id_limit) %}({{ wide(a, id_limit) }} * {{ id_limit }} + {{ b }}) % {{ buckets }}{% endmacro %}

{# The given pairs in each of a few long baskets, which hold too many pairs to list. #}
{% macro in_long_baskets(columns, pairs, a, b, long) %}
select one.basket, {% for column in columns %}pair.{{ column }}{{ ", " if not loop.last }}{% endfor %}

from {{ pairs }} as pair
join (select basket, unnest(items) as id from {{ long }}) as one on one.id = pair.{{ a }}
semi join (select basket, unnest(items) as id from {{ long }}) as other on other.id = pair.{{ b }} and other.basket = one.basket
where pair.{{ a }} <> pair.{{ b }}
{% endmacro %}
