-- The ids that a line's item stands for{{ "; NULL for a rare item" if every_item }}.
{% if members %}
select node.grp, member.item, node.id, node.common
from {{ nodes }} as node
join {{ members }} as member on member.name = node.name
{% elif every_item %}
select known.grp, known.name as item, node.id, node.common
from {{ every_item }} as known
left join {{ nodes }} as node on node.name = known.name and node.grp = known.grp
{% else %}
select grp, name as item, id, common
from {{ nodes }}
{% endif %}
