-- The antecedents that have subsets with two or more items less.
select key, items
from {{ known }}
where length > 2 and key in (select antecedent from {{ rules }})
