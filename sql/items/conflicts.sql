-- The pairs of ids that the taxonomy keeps apart, the lower first.
select distinct least(one.id, other.id) as a, greatest(one.id, other.id) as b
from {{ conflicts }} as conflicting
join {{ items }} as one on one.name = conflicting.node
join {{ items }} as other on other.name = conflicting.other and other.grp = one.grp
