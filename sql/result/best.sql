-- The best {{ keep }} of each {{ partition or "run" }}.
select *
from {{ patterns }}
{% if partition %}
qualify row_number() over (partition by {{ partition }} order by {{ order }}) <= {{ keep }}
{% else %}
order by {{ order }}
limit {{ keep }}
{% endif %}
