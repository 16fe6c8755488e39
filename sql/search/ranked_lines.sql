-- The number of lines of the node with this rank.
select lines
from {{ nodes }}
{% if allowed %}
where {{ allowed }}
{% endif %}
order by lines desc
limit 1 offset {{ rank - 1 }}
