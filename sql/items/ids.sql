{# An item is a whole number, its id. `ids` is an Ids of sqlmine/items/baskets.py. #}

{# An item's key is a 64-bit hash. An itemset's key is the XOR of its items' keys, so one XOR takes an item out. #}
{% macro item_key(ids, item) %}{{ spell.hash_of_number("cast(%s as bigint) + %d" % (item, ids.key_seed * 2 ** 32 + 1)) }}{% endmacro %}

{# With absent items, an item's id is even, and the odd id above it stands for its absence. #}
{% macro is_absent(item) %}(({{ item }} & 1) = 1){% endmacro %}
{% macro absence(item) %}({{ item }} + 1){% endmacro %}
{% macro present(ids, item) %}{{ "(%s & -2)" % item if ids.absent else item }}{% endmacro %}

{# From a row of the frequent items, the count of the item itself, also where the row is its absence. #}
{% macro present_count(ids, row) -%}
{% if ids.absent %}case when {{ is_absent(row ~ ".id") }} then {{ row }}.total - {{ row }}.count else {{ row }}.count end{% else %}{{ row }}.count{% endif %}
{%- endmacro %}

{# A basket's signature has this bit for each of its items, so a clear bit proves an item absent. #}
{% macro signature_bit(item) %}(cast(1 as bigint) << ({{ item }} % 63)){% endmacro %}
