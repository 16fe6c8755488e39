-- The nodes with a given name or label; or, with none given, the commonest.
select node.name, {{ "labelled.label" if labels else "null" }}
from (select cast(name as varchar) collate "C" as name, sum(lines) as lines from {{ nodes }} group by 1) as node
{% if labels %}
left join {{ labels }} as labelled on labelled.name = node.name
{% endif %}
{% if item is none %}
order by node.lines desc, node.name asc
limit {{ up_to }}
{% else %}
where node.name = {{ item | literal }}{{ " or trim(labelled.label) = " ~ item.strip() | literal if labels }}
{% endif %}
