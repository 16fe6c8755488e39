-- Each projected basket as a mask of its items' places, found by testing for each of the root's few partners.
-- That needs no list of pairs, and the signature settles most tests without a search.
{% set block = 6 %}
select
    root.space,
    0
{% for place in range(partners) %}
    {% if place and place % block == 0 %}
    + case when partners <= {{ place }} then 0 else 0
    {% endif %}
    + case when (signature & bit_{{ place }}) = 0 then 0 when list_contains(items, item_{{ place }}) then cast({{ 2 ** place }} as bigint) else 0 end
{% endfor %}
    {{ "end " * ((partners - 1) // block) }}as mask
from (select items, signature, unnest(items) as item from {{ baskets }}) as line
join {{ columns }} as root on root.space = line.item
where bit_count(signature & root.bits) >= root.fewest_bits
