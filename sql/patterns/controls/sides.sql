-- The itemsets that are a side of some rule.
select key as set_id, grp, {{ spell.sorted("items") }} as items
from {{ known }}
where key in (select antecedent_key from {{ rules }} union all select xor(key, antecedent_key) from {{ rules }})
