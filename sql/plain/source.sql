-- The rows to mine.
select *{{ ", (%s) as sqlmine_weight" % weight if weight }}
from {{ "(%s) as data" % query if query else table }}
{% if where %}
where ({{ where }})
{% endif %}
