{# Expressions that several stages share. An item is a whole number, its id. #}

{# A 64-bit key for an item. An itemset's key is the XOR of its items' keys, so one XOR takes an item out. #}
{% macro item_key(item, seed) %}hash(cast({{ item }} as bigint) + {{ seed * 4294967296 + 1 }}){% endmacro %}

{# With absent items, ids are even, and the odd id above an item's stands for its absence. #}
{% macro is_absent(item) %}({{ item }} & 1) = 1{% endmacro %}
{% macro present(item, absent) %}{{ "(" ~ item ~ " & -2)" if absent else item }}{% endmacro %}

{# A basket's signature has this bit for each of its items, so a clear bit proves an item absent. #}
{% macro signature_bit(item) %}(cast(1 as bigint) << ({{ item }} % 63)){% endmacro %}

{# The columns that identify a basket in a table of lines. #}
{% macro basket_columns(keys, by, table=none) %}
{%- for column in (["grp"] if by else []) + keys %}{{ table ~ "." if table }}{{ column }}{{ ", " if not loop.last }}{% endfor -%}
{% endmacro %}

{% macro has_basket(keys) %}{% for key in keys %}{{ key }} is not null{{ " and " if not loop.last }}{% endfor %}{% endmacro %}

{% macro same_basket(keys, by, one, other) %}
{%- for column in (["grp"] if by else []) + keys %}{{ one }}.{{ column }} = {{ other }}.{{ column }}{{ " and " if not loop.last }}{% endfor -%}
{% endmacro %}

{# A number from 0 to 2^30 - 1 that depends on a basket's key and the seed alone. #}
{% macro draw(columns, seed) %}(hash(hash({{ columns | join(", ") }}, {{ seed }})) & 1073741823){% endmacro %}

{# part / whole >= threshold, exactly. #}
{% macro reaches(part, whole, threshold) %}
{%- set type = "bigint" if threshold.numerator < 1000000 and threshold.denominator < 1000000 and "*" not in part else "hugeint" -%}
cast({{ part }} as {{ type }}) * {{ threshold.denominator }} >= cast({{ whole }} as {{ type }}) * {{ threshold.numerator }}
{%- endmacro %}

{# The key of the subset of an itemset that the bits of a mask pick. #}
{% macro subset_key(items, mask, longest, seed) %}
{%- for position in range(longest) %}{{ "xor(" if not loop.last }}
        case when ({{ mask }} & {{ 2 ** position }}) > 0 then {{ item_key(items ~ "[" ~ (position + 1) ~ "]", seed) }} else 0 end{{ "," if not loop.last }}
{%- endfor %}{{ ")" * (longest - 1) }}
{%- endmacro %}
