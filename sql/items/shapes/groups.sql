-- Number the groups. NULL is a group.
select cast(row_number() over (order by {{ lines.group_cells | join(", ") }}) as integer) as grp, {{ lines.group_cells | join(", ") }}
from (select distinct {{ lines.group_cells | join(", ") }} from {{ lines }}) as found
