-- The antecedents of some rules.
select key, items
from {{ known }}
where key in (select antecedent_key from {{ rules }})
