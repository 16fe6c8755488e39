{% from "sources/files/macros.sql" import plain_spaces %}
-- A file's no-break spaces are read as spaces. So are those of a rule's item, unless the data has the item as it is.
select member.* replace (coalesce(node.name, {{ plain_spaces("member.name") }}) as name)
from {{ members }} as member
left join {{ nodes }} as node on node.grp = member.grp and node.name = member.name
