{% from "items/ids.sql" import item_key %}

{# part / whole >= threshold, exactly. #}
{% macro reaches(part, whole, threshold) %}
{%- set type = "bigint" if threshold.numerator < 1000000 and threshold.denominator < 1000000 and "*" not in part else "hugeint" -%}
cast({{ part }} as {{ type }}) * {{ threshold.denominator }} >= cast({{ whole }} as {{ type }}) * {{ threshold.numerator }}
{%- endmacro %}

{# part / whole. A positive number over zero is infinity, and zero over zero is NULL. #}
{% macro ratio(part, whole) -%}
case when {{ whole }} <> 0 then cast({{ part }} as double) / cast({{ whole }} as double) when {{ part }} > 0 then cast('Infinity' as double) end
{%- endmacro %}

{# Of an itemset, from the columns of itemset_facts.sql. #}
{% macro collective_strength() %}
case when with_any is not null then {{ ratio(
    "(total_baskets - with_any + count) * greatest(1 - all_expected - none_expected, 0)",
    "(with_any - count) * (all_expected + none_expected)"
) }} end
{% endmacro %}

{# The key of the subset of a list of ids that the bits of a mask pick. #}
{% macro subset_key(ids, items, mask, longest) %}
{%- for position in range(longest) %}{{ "xor(" if not loop.last }}
        case when ({{ mask }} & {{ 2 ** position }}) > 0 then {{ item_key(ids, "%s[%d]" % (items, position + 1)) }} else 0 end{{ "," if not loop.last }}
{%- endfor %}{{ ")" * (longest - 1) }}
{%- endmacro %}
