-- Each projected basket as a mask of its items' positions, found by testing for each of the root's few partners.
-- That needs no list of pairs, and the signature settles most tests without a search.
{% set block = 6 %}
select
    root.space,
    0
{% for position in range(partners) %}
    {% if position and position % block == 0 %}
    + case when partners <= {{ position }} then 0 else 0
    {% endif %}
    + case when (signature & bit_{{ position }}) = 0 then 0 when list_contains(items, item_{{ position }}) then cast({{ 2 ** position }} as bigint) else 0 end
{% endfor %}
    {{ "end " * ((partners - 1) // block) }}as mask
from (select items, signature, unnest(items) as item from {{ baskets }}) as line
join {{ columns }} as root on root.space = line.item
where bit_count(signature & root.bits) >= root.fewest_bits
