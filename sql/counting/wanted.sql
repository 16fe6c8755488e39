{% from "items/ids.sql" import present %}
{% from "counting/macros.sql" import address, space %}
{% from "counting/pairs/macros.sql" import pair_number %}
-- The item bitmaps that counting will need, each with the space that it is in.
select
    space,
    item,
    {{ address(layout.ids, "space", "item") }} as address,
    case when space >= 0 and space <> item then {{ pair_number(layout.ids, "space", "item") }} end as pair
from (
    select distinct {{ space(layout, "root") }} as space, {{ present(layout.ids, "item") }} as item
    from {{ partners }}
{% if with_roots %}
    union
    select {{ space(layout, "root") }}, {{ present(layout.ids, "root") }} from {{ partners }}
{% endif %}
) as wanted
