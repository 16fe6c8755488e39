{% from "pairs/macros.sql" import bucket %}
-- The buckets of the pairs of a root and an item wanted under it.
select distinct {{ bucket("least(space, item)", "greatest(space, item)", buckets, id_limit) }} as bucket
from {{ wanted }}
where space >= 0 and space <> item
