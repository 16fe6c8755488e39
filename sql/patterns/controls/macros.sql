{# An aggregate over the strata: a * c / N, from the rows `one` and `other` of by_stratum.sql. #}
{% macro expected_count(bits) -%}
cast(coalesce(sum(cast(cast(one.count * other.count as double) / one.total * {{ "%.17e" % 2 ** bits }} as bigint)), 0) as double) / {{ "%.17e" % 2 ** bits }}
{%- endmacro %}
