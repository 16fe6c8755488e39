-- Number the groups. NULL is a group.
select cast(row_number() over (order by {{ by | join(", ") }}) as integer) as grp, {{ by | join(", ") }}
from (select distinct {{ by | join(", ") }} from {{ lines }}) as found
