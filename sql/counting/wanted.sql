{% from "items/ids.sql" import present %}
{% from "counting/macros.sql" import address, space %}
{% from "counting/pairs/macros.sql" import pair_number %}
-- The item bitmaps that counting will need, each with the space that it is in, and its position among that space's.
select
    space,
    item,
    {{ address(layout.ids, "space", "item") }} as address,
    case when space >= 0 and space <> item then {{ pair_number(layout.ids, "space", "item") }} end as pair,
    cast(row_number() over (partition by space order by item asc) - 1 as integer) as position
from (
    select distinct {{ space(layout, "root") }} as space, {{ present(layout.ids, "item") }} as item
    from (select items[1] as root, unnest(items) as item from {{ itemsets }}) as members
{% if not with_roots %}
    where item <> root
{% endif %}
) as wanted
