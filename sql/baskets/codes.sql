-- The ids that a line's item stands for.
{% if members %}
select node.grp, member.item, node.id
from {{ nodes }} as node
join {{ members }} as member on member.name = node.name
{% else %}
select grp, name as item, id
from {{ nodes }}
{% endif %}
