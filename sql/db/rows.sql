-- The rows of an earlier step{{ " that meet a condition" if where }}.
select *
from {{ relation }}
{% if where %}
where {{ where }}
{% endif %}
