-- The commonest items, over all groups.
select item.name, {{ "max(labelled.label), " if labels }}cast(sum(item.count) as bigint) as count
from {{ items }} as item
{% if labels %}
left join {{ labels }} as labelled on labelled.name = cast(item.name as varchar)
{% endif %}
group by item.name
order by count desc, item.name asc
limit {{ up_to }}
