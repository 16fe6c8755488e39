-- The itemsets that are a side of some rule.
select *
from {{ known }}
where key in (select antecedent from {{ rules }} union all select xor(key, antecedent) from {{ rules }})
