-- Each pair of items in each basket, a < b.
select basket, a, b
from (
    select basket, a, unnest(items) as b
    from (select basket, items, unnest(items) as a from {{ baskets }} where len(items) <= {{ cutoff }}) as lines
{% if anchor_limit %}
    where a < {{ anchor_limit }}
{% endif %}
) as both_ways
where a < b
