{% from "pairs/macros.sql" import place %}
-- The buckets of the pairs of a root and an item wanted under it.
select distinct cast({{ place("space", "item", id_limit) }} % {{ buckets }} as integer) as bucket
from {{ wanted }}
where space >= 0 and space <> item
