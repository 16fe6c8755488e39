-- A weight that is no whole number from 0 to the limit.
select {{ weight }}
from {{ source }}
where not coalesce({{ weight }} between 0 and {{ most }} and {{ weight }} = floor({{ weight }}), false)
limit 1
