{% from "counting/pairs/macros.sql" import row_start %}
{% set ids, carried = baskets.ids, "weight, " if baskets.weighted else "" %}
{# The modulos tell DuckDB the bounds of a cell, so that it counts in an array and checks for no overflow. #}
-- Each pair of items in each basket, with its cell. If there are fewer cells than pairs, several pairs share one.
select {{ carried }}a, b, start + a % {{ ids.limit }} as cell
from (
{% if ids.anchor_limit %}
    select *, cast({{ row_start(ids, "b") }} % {{ cells }} as {{ type }}) as start
    from (select *, unnest(items) as b from (select *, unnest(items) as a from {{ rows }}) as lines where a < {{ ids.anchor_limit }}) as anchored
{% else %}
    select {{ carried }}b, start, unnest(items) as a
    from (
        select *, cast({{ row_start(ids, "b") }} % {{ cells }} as {{ type }}) as start
        from (select *, unnest(items) as b from {{ rows }}) as lines
    ) as started
{% endif %}
) as both_ways
where a < b
