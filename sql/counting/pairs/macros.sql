{# A pair a < b has the number row_start(b) + a. b² / 2 leaves a few gaps, and saves a subtraction a pair. #}
{% macro half_square(number) %}(({{ number }} * {{ number }}) >> 1){% endmacro %}
{% macro row_start(ids, b) %}{{ half_square("cast(%s as bigint)" % b if ids.limit > 46000 else b) }}{% endmacro %}

{% macro pair_number(ids, one, other) -%}
({{ row_start(ids, "greatest(%s, %s)" % (one, other)) }} + least({{ one }}, {{ other }}))
{%- endmacro %}
