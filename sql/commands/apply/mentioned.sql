-- Every item and label that stored rules mention, as nodes that have no lines.
select distinct cast(name as varchar) collate "C" as name, 0 as lines
from (
{% for list in lists %}
    select unnest(cast({{ list }} as varchar[])) as name from {{ rules }}
    {{ "union all" if not loop.last }}
{% endfor %}
) as mentions
