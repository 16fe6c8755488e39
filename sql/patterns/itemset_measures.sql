{# Each measure of an itemset, from the columns of search/itemset_facts.sql, which are NULL for a single item. #}
{% from "search/macros.sql" import collective_strength as strength, ratio %}

{% macro support() %}{{ ratio("count", "total_baskets") }}{% endmacro %}
{% macro interest_ratio() %}{{ support() }} / all_expected{% endmacro %}
{% macro all_confidence() %}cast(count as double) / commonest{% endmacro %}
{% macro cosine() %}{{ support() }} / power(all_expected, 1e0 / length){% endmacro %}
{% macro jaccard() %}cast(count as double) / with_any{% endmacro %}
{% macro chi_square() %}cells_chi_square{% endmacro %}
{% macro collective_strength() %}{{ strength() }}{% endmacro %}
