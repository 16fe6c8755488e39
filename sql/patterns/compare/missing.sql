-- The itemsets that only the other side found.
select other.key, other.grp, {{ spell.sorted("other.items") }} as items, other.length
from {{ others }} as other
anti join {{ own }} as own on own.key = other.key
