-- The antecedents of the rules that were just picked.
select *
from {{ sets }}
where set_id in (select antecedent_key from {{ picks }})
