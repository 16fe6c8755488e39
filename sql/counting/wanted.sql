{% from "macros.sql" import present %}
{% from "counting/macros.sql" import address, space %}
{% from "pairs/macros.sql" import pair_place %}
-- The item bitmaps that counting will need, each with the space that it is in, and its place among that space's.
select
    space,
    item,
    {{ address("space", "item", id_limit) }} as address,
    case when space >= 0 and space <> item then {{ pair_place("space", "item", id_limit) }} end as pair,
    cast(row_number() over (partition by space order by item asc) - 1 as integer) as place
from (
    select distinct {{ space("root", projected, absent) }} as space, {{ present("item", absent) }} as item
    from (select items[1] as root, unnest(items) as item from {{ itemsets }}) as members
{% if not with_roots %}
    where item <> root
{% endif %}
) as wanted
