-- Paths from a node to an ancestor, and those twice as long. Repeated, this gives the transitive closure.
select node, ancestor
from {{ paths }}
where node is not null and ancestor is not null
union
select below.node, above.ancestor
from {{ paths }} as below
join {{ paths }} as above on above.node = below.ancestor
where below.node is not null and above.ancestor is not null
