{% from "items/ids.sql" import item_key %}

{# part / whole >= share, exactly. Both are counts, as bigints. #}
{% macro reaches(part, whole, share) %}
{%- set above, below = (share | for_counts).as_integer_ratio() -%}
{{ part }} * {{ below }} >= {{ whole }} * {{ above }}
{%- endmacro %}

{# Whether a rule meets the thresholds of a RuleFilter, from its four counts. #}
{% macro holds(wanted, n, a, c, N) -%}
{{ reaches(n, a, wanted.min_confidence) }}
{% if wanted.min_lift %}
    and {{ spell.large_reaches(n ~ " * " ~ N, a ~ " * " ~ c, wanted.min_lift.numerator, wanted.min_lift.denominator) }}
{% endif %}
{%- endmacro %}

{# part / whole. A positive number over zero is infinity, and zero over zero is NULL. #}
{% macro ratio(part, whole) -%}
case when {{ whole }} <> 0 then cast({{ part }} as double) / cast({{ whole }} as double) when {{ part }} > 0 then cast('Infinity' as double) end
{%- endmacro %}

{# A double to 12 decimals, so that equal numbers which were reached by different roundings tie. Never -0. #}
{% macro settled(number) %}round(({{ number }}) * 1e12) / 1e12 + 0e0{% endmacro %}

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
