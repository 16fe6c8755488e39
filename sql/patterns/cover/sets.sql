-- The itemsets to count: each rule's two sides, and the whole of it.
select key as set_id, grp, {{ spell.sorted("items") }} as items
from {{ known }}
where key in (
    select key from {{ rules }}
    union all
    select antecedent_key from {{ rules }}
    union all
    select xor(key, antecedent_key) from {{ rules }}
)
