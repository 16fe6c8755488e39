{% from "items/ids.sql" import of_group, present_count %}
-- The items that are frequent at a higher count.
select {% for column in columns if column != "min_count" %}{{ column }}, {% endfor %}cast({{ of_group(counts, "grp") }} as bigint) as min_count
from {{ items }} as item
where {{ present_count(ids, "item") }} >= {{ of_group(counts, "grp") }}
