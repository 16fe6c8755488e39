{# Each measure of an itemset, from the columns of measures/itemset_facts, which are NULL for a single item. #}
{% from "measures/macros.sql" import ratio %}

{% macro support() %}{{ ratio("count", "total_baskets") }}{% endmacro %}
{% macro interest_ratio() %}{{ support() }} / all_expected{% endmacro %}
{% macro all_confidence() %}cast(count as double) / commonest{% endmacro %}
{% macro cosine() %}{{ support() }} / power(all_expected, 1e0 / length){% endmacro %}
{% macro jaccard() %}cast(count as double) / with_any{% endmacro %}
{% macro chi_square() %}cells_chi_square{% endmacro %}
{% macro collective_strength() %}
case when with_any is not null then {{ ratio(
    "(total_baskets - with_any + count) * greatest(1 - all_expected - none_expected, 0)",
    "(with_any - count) * (all_expected + none_expected)"
) }} end
{% endmacro %}
