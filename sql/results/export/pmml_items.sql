{% from "results/export/cells.sql" import as_xml, item_names %}
-- Takes rules or itemsets. Gives their Item elements. An item's name serves as its id.
with names as (
{% for side, absent in sides.items() %}
    {{ "union " if not loop.first }}select distinct unnest({{ item_names(side, absent) }}) as name from {{ table }}
{% endfor %}
)

select concat('<Item id="', {{ as_xml("name") }}, '" value="', {{ as_xml("name") }}, '"/>') as line
from names
order by name
