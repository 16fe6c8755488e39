{% from "items/ids.sql" import of_group %}
-- The pairs that could reach their group's floor.
select pair.*
from {{ pairs }} as pair
join {{ items }} as item on item.id = pair.a
where pair.most >= {{ of_group(floors, "item.grp") }}
