{% from "counting/pairs/macros.sql" import in_long_baskets %}
-- Tree projection: under each root, the baskets that hold it, with only the items that are wanted there.
select occurrence.basket, wanted.space, wanted.address, wanted.position
from {{ occurrences.relation }} as occurrence
join {{ wanted }} as wanted on wanted.pair = occurrence.pair
{% if occurrences.long %}
union all
{{ in_long_baskets(["space", "address", "position"], wanted, "space", "item", occurrences.long) | trim }}
{% endif %}
