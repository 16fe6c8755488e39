{% from "pairs/macros.sql" import in_long_baskets, wide %}
{% set id_limit = occurrences.id_limit %}
-- Tree projection: under each root, the baskets that hold it, with only the items that are wanted there.
select occurrence.basket, wanted.space, wanted.item, wanted.place
from {{ occurrences.relation }} as occurrence
join {{ wanted }} as wanted
    on {{ wide("least(space, item)", id_limit) }} * {{ id_limit }} + greatest(space, item) = {{ wide("a", id_limit) }} * {{ id_limit }} + b
where wanted.space >= 0 and wanted.space <> wanted.item
{% if occurrences.long %}
union all
{{ in_long_baskets(["space", "item", "place"], wanted, "space", "item", occurrences.long) | trim }}
{% endif %}
{% if with_roots %}
union all
select line.basket, wanted.space, wanted.item, wanted.place
from (select basket, unnest(items) as item from {{ baskets }}) as line
join {{ wanted }} as wanted on wanted.item = line.item
where wanted.space = wanted.item
{% endif %}
