-- The itemsets whose baskets are needed.
select key as set_id, grp, {{ spell.sorted("items") }} as items
from {{ itemsets }}
where key in (select key from {{ patterns }})
