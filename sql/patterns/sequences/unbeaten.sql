-- The patterns that no other outdoes.
select found.*
from {{ patterns }} as found
anti join {{ beaten }} as beaten on beaten.length = found.length and beaten.id = found.id
