-- A small table that many rows will be looked up in.
select {{ ([key] + columns | list) | join(", ") }}
from {{ relation }}
where {{ key }} is not null
