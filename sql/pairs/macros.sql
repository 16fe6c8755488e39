{# A pair's place in the triangle of all pairs, a < b, folded into a number of buckets. #}
{% macro bucket(buckets, id_limit) %}
{%- set b = "cast(b as bigint)" if id_limit > 46000 else "b" -%}
((({{ b }} * (b - 1)) >> 1) + a) % {{ buckets }}
{%- endmacro %}

{# The occurrences of given pairs in a few long baskets, which hold too many pairs to list. #}
{% macro in_long_baskets(pairs, long) %}
select one.basket, pair.a, pair.b
from {{ pairs }} as pair
join (select basket, unnest(items) as id from {{ long }}) as one on one.id = pair.a
semi join (select basket, unnest(items) as id from {{ long }}) as other on other.id = pair.b and other.basket = one.basket
{% endmacro %}
