{% from "items/ids.sql" import of_group %}
-- The candidates that reach their threshold{{ ", if the long entities hold them" if spare }}.
select candidate.*{{ ", coalesce(counted.count, 0) as count" if not spare }}
from {{ level }} as candidate
left join {{ counts }} as counted on counted.pattern = candidate.id
where coalesce(counted.count, 0) + {{ spare }} >= {{ of_group(floors, "candidate.grp") }}
