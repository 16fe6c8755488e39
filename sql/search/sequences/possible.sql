{% from "items/ids.sql" import of_group %}
-- The candidates that could still reach their group's floor.
select *
from {{ level }}
where most >= {{ of_group(floors, "grp") }}
