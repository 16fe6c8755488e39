-- The counts of several parts, added up.
select {{ keys | join(", ") }}, cast(sum(count) as bigint) as count
from {{ counts }}
group by {{ keys | join(", ") }}
having sum(count) >= {{ floor }}
