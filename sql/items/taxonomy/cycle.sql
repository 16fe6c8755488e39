-- For each node that is its own ancestor, a parent that leads back to it.
select edge.node, min(edge.ancestor)
from {{ edges }} as edge
join {{ closure }} as back on back.node = edge.ancestor and back.ancestor = edge.node
group by edge.node
order by edge.node asc
limit {{ up_to }}
