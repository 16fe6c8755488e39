-- How many rows a relation has; with `up_to`, counting stops there.
select count(*)
from (select 1 as one from {{ relation }}{% if up_to %} limit {{ up_to }}{% endif %}) as counted
