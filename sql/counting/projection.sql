{% from "pairs/macros.sql" import in_long_baskets, place %}
-- Tree projection: under each root, the baskets that hold it, with only the items that are wanted there.
select occurrence.basket, wanted.space, wanted.item, wanted.place
from {{ occurrences.relation }} as occurrence
join {{ wanted }} as wanted on {{ place("space", "item", id_limit) }} = occurrence.pair
where wanted.space >= 0 and wanted.space <> wanted.item
{% if occurrences.long %}
union all
{{ in_long_baskets(["space", "item", "place"], wanted, "space", "item", occurrences.long) | trim }}
{% endif %}
