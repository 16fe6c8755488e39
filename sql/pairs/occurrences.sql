{% from "pairs/macros.sql" import triangle %}
{% set outer, inner = ("a", "b") if anchor_limit else ("b", "a") %}
-- Each pair of items in each basket, as its place among all pairs.
select basket, {{ triangle("b", id_limit) if anchor_limit else "row_start" }} + a as pair
from (
    select basket, {{ outer }}, {{ triangle(outer, id_limit) }} as row_start, unnest(items) as {{ inner }}
    from (select basket, items, unnest(items) as {{ outer }} from {{ baskets }} where len(items) <= {{ cutoff }}) as lines
{% if anchor_limit %}
    where a < {{ anchor_limit }}
{% endif %}
) as both_ways
where a < b
