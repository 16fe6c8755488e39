{% set block = 4 %}
-- Tree projection, as two masks for each basket under a root, and the number of baskets that have just these.
-- A basket's own mask answers for the common partners. For the rare ones, its signature settles most tests without a search.
with masked as (
    select
        root.space,
{% if baskets.weighted %}
        weight,
{% endif %}
        line.commons & root.commons as commons,
        cast(0 as bigint)
{% for position in range(partners) %}
    {% if position % block == 0 %}
        + case when {{ "partners <= %d" % position if position else "(signature & root.bits) = 0" }} then 0 else 0
    {% endif %}
        + case when (signature & bit_{{ position }}) = 0 then 0 when list_contains(items, item_{{ position }}) then cast({{ 2 ** position }} as bigint) else 0 end
{% endfor %}
        {{ "end " * ((partners + block - 1) // block) }}as rares
    from (select *, unnest(items) as item from {{ baskets.table }} where len(items) >= {{ shortest }}) as line
    join {{ columns }} as root on root.space = line.item
    where cast(bit_count(line.commons & root.commons) as integer) + bit_count(signature & root.bits) + root.hidden >= {{ shortest - 1 }}
)

select space, commons, rares, {{ "cast(sum(weight) as bigint)" if baskets.weighted else "count(*)" }} as weight
from masked
group by space, commons, rares
