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

{# Each of the 63 commonest items of a group has a number, `common`. A basket's `commons` has the bit of each that it holds. #}
{% macro common_bit(common) %}(cast(1 as bigint) << {{ common }}){% endmacro %}

{# A basket's signature has this bit for each of its other items, so a clear bit proves an item absent. #}
{% macro signature_bit(item) %}(cast(1 as bigint) << ({{ item }} % 63)){% endmacro %}

{# An aggregate: the number of baskets that some rows stand for. #}
{% macro basket_count(baskets) %}{{ "cast(sum(weight) as bigint)" if baskets.weighted else "count(*)" }}{% endmacro %}

{# A group's count, from one for all groups or from a mapping with one for each that has a basket. #}
{% macro of_group(counts, grp) -%}
{% if counts is number %}{{ counts }}
{%- elif counts.values() | unique | list | length == 1 %}{{ counts.values() | first }}
{%- else %}[{% for number in range(1, counts | max + 1) %}{{ counts.get(number, 0) }}{{ ", " if not loop.last }}{% endfor %}][{{ grp }}]{% endif %}
{%- endmacro %}

{# The key of a list of ids. #}
{% macro list_key(ids, list) %}{{ spell.xor_of(list, item_key(ids, "member")) }}{% endmacro %}
