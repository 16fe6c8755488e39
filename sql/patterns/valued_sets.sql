-- The itemsets whose value is needed.
select key as set_id, grp, items
from {{ itemsets }}
where key in (select key from {{ patterns }})
