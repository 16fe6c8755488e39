-- A small table that many rows will be looked up in.
select {{ columns | join(", ") }}
from {{ relation }}
