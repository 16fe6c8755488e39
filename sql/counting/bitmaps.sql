{% from "macros.sql" import is_absent, present %}
{% from "counting/macros.sql" import address, space %}
{% set last = address(space("itemset.root", projected, absent), present("itemset.item", absent), id_limit) %}
{% set columns = range(words) %}
{% if prefixes %}
-- An itemset's bitmap is its prefix's, ANDed with its last item's{{ " or, for an absent item, with the complement" if absent }}.
{% else %}
-- The first bitmaps are the items' own{{ "; an absent item's is what is left of all baskets" if absent }}.
{% endif %}
{% if prefixes and not absent %}
select itemset.id, prefix.chunk{% for word in columns %}, prefix.w{{ word }} & item.w{{ word }} as w{{ word }}{% endfor %}

from {{ itemsets }} as itemset
join {{ prefixes }} as prefix on prefix.id = itemset.parent
    {% if projected %}
join {{ item_bitmaps }} as item on item.address = {{ last }} and item.chunk = prefix.chunk
    {% else %}
        {# One key from both tables makes this join the last, so that the many prefixes stream past the few items. #}
join {{ item_bitmaps }} as item on item.chunk * {{ id_limit }} + item.address = prefix.chunk * {{ id_limit }} + itemset.item
    {% endif %}
{% elif absent %}
select
    itemset.id,
    prefix.chunk{% for word in columns %},
    prefix.w{{ word }} & xor(coalesce(item.w{{ word }}, 0), -(itemset.item & 1)) as w{{ word }}
    {%- endfor %}

from {{ itemsets }} as itemset
    {% if prefixes %}
join {{ prefixes }} as prefix on prefix.id = itemset.parent
    {% else %}
join {{ item_bitmaps }} as prefix
    on prefix.address = case when {{ is_absent("itemset.item") }} then -1 - itemset.grp else {{ last }} end
    {% endif %}
left join {{ item_bitmaps }} as item on item.address = {{ last }} and item.chunk = prefix.chunk
{% else %}
select itemset.id, item.chunk{% for word in columns %}, item.w{{ word }}{% endfor %}

from {{ itemsets }} as itemset
join {{ item_bitmaps }} as item on item.address = {{ last }}
{% endif %}
{% if children %}
where itemset.id in (select parent from {{ children }})
    {% if sparse %}
    and ({{ numbered("(prefix.w{0} & item.w{0})", words) | join(" | ") }}) <> 0
    {% endif %}
{% endif %}
