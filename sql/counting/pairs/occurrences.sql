{% from "counting/pairs/macros.sql" import row_start %}
{% set outer, inner = ("a", "b") if ids.anchor_limit else ("b", "a") %}
-- Each pair of items in each basket, as its number.
select basket, {{ row_start(ids, "b") }} + a as pair
from (
    select basket, {{ outer }}, unnest(items) as {{ inner }}
    from (select basket, items, unnest(items) as {{ outer }} from {{ baskets }}{{ " where len(items) <= " ~ cutoff if cutoff is not none }}) as lines
{% if ids.anchor_limit %}
    where a < {{ ids.anchor_limit }}
{% endif %}
) as both_ways
where a < b
