-- The nodes that the rules hold, with their lines in this data.
select member.grp, member.name, coalesce(node.lines, 0) as lines
from (select distinct grp, name from {{ members }}) as member
left join {{ nodes }} as node on node.grp = member.grp and node.name = member.name
